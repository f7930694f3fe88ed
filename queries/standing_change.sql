-- Why a scholar's S_P5 moved since the career year before.
--
-- The move is split in three steps, which add up to `change`. `from_peers` sets the earlier score
-- against the peers one career year on: it is what standing still would have cost. `from_older_papers`
-- then scores the same papers with the citations since, and `from_new_papers` adds the new ones.
-- The earlier standing is as today's data restates it. Where a paper keeps one score for life, as with
-- totals or in hindsight, `from_older_papers` is empty. Career age 1 has no row.
--
-- $scholar text required: The scholar's id or name.
-- $benchmark text = all: The peer group.
-- $age integer: The move into this career age instead of the current one.
with career as (
    select careers.*, benchmark, scored_through, aggregate, uncited, clock, uses_totals, hindsight
    from cs_derived.career_scores as careers
    join cs_derived.benchmark_options using (benchmark_key)
    join cs_derived.kept_scholars using (scholar_key)
    where benchmark = $benchmark and scholar_id = $scholar
),

step as (
    select later.*, earlier.year as from_year, earlier.p5_score as from_score, later.papers - earlier.papers as new_papers
    from career as later
    join career as earlier on earlier.age = later.age - 1
    where coalesce(later.age = $age, later.year = later.scored_through)
),

older_parts as (
    select part
    from cs_derived.paper_scores as parts
    join step on step.year between parts.year and parts.through and parts.published <= step.from_year
    where parts.benchmark = $benchmark and parts.scholar_id = $scholar
),

older as (
    select
        round(coalesce(case (select aggregate from step)
            when 'sum' then cast(sum(part) as double)
            when 'mean' then cast(sum(part) as double) / count(part)
            else median(cast(part as double))
        end, 0) / 1e17, 9) as older_score
    from older_parts
),

stages as (
    select
        benchmark_key, group_id, uncited,
        unnest(['before', 'standing still', 'older papers', 'now']) as stage,
        unnest([age - 1, age, age, age]) as age,
        unnest([from_score, from_score, older_score, p5_score]) as score
    from step
    cross join older
    where from_score is not null and p5_score is not null
),

placed as (
    select
        stage,
        sum(level) as peers,
        sum(case when value < score then level when value = score then level / 2 else 0 end) / nullif(sum(level), 0)
        * case when uncited = 'zero' and score = 0 then 0 else 1 end as percentile
    from stages
    join cs_derived.stored_scholar_ranks using (benchmark_key, group_id, age)
    where indicator = 1
    group by stage, uncited, score
),

standings as (
    select
        max(percentile) filter (stage = 'before') as from_percentile,
        max(percentile) filter (stage = 'standing still') as standing_still,
        max(percentile) filter (stage = 'older papers') as with_older,
        max(percentile) filter (stage = 'now') as p5_percentile,
        cast(max(peers) filter (stage = 'before') as bigint) as earlier_peers,
        cast(max(peers) filter (stage = 'now') as bigint) as peers
    from placed
)

select
    age,
    from_percentile,
    p5_percentile,
    p5_percentile - from_percentile as change,
    p5_percentile - with_older as from_new_papers,
    case when not (uses_totals or hindsight) then with_older - standing_still end as from_older_papers,
    standing_still - from_percentile as from_peers,
    new_papers,
    from_year,
    year,
    earlier_peers,
    peers,
    from_score,
    case when p5_score is not null then older_score end as older_score,
    p5_score,
    uses_totals as is_estimated,
    coalesce(clock, 'first paper') as age_counts_from
from step
cross join older
cross join standings
