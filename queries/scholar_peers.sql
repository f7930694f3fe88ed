-- Who a scholar is ranked against at one career age, and how the standing depends on when they began.
--
-- One row for all the benchmark's members, one for those who began nearest in time, and one for
-- each decade of starting years. Members are `too_young` if they have not reached that age, and
-- `lacking_data` if they have but their score is unknown. The rest are the peers. With
-- --scholars-within, only the scholar's own group counts. An imported benchmark has no rows.
-- `start_correlation` is that of the peers' starting years with their ranks: near 0 if generations are alike.
--
-- $scholar text required: The scholar's id or name.
-- $benchmark text = all: The peer group.
-- $age integer: At this career age instead of the current one.
-- $nearest integer = 20: The nearest began within the fewest years either way that give this many peers.
with careers as not materialized (
    select careers.*, uncited, scored_through, clock, coalesce(clocks.first_year, spans.first_year) as began
    from cs_derived.career_scores as careers
    join cs_derived.benchmark_keys using (benchmark_key)
    join cs_derived.career_spans as spans using (scholar_key)
    left join cs_derived.clock_starts as clocks using (benchmark_key, scholar_key)
    where benchmark = $benchmark
),

own as (
    select
        age, group_id, p5_score as own_score, papers as own_papers, began as own_start,
        uncited = 'zero' and p5_score = 0 as earns_nothing, coalesce(clock, 'first paper') as age_counts_from
    from careers
    join cs_derived.kept_scholars using (scholar_key)
    where scholar_id = $scholar and coalesce(age = $age, year = scored_through)
),

members as (
    select
        began,
        abs(began - any_value(own_start)) as distance,
        bool_or(careers.age = own.age and year <= scored_through) as has_reached,
        max(p5_score) filter (careers.age = own.age) as score,
        max(papers) filter (careers.age = own.age and p5_score is not null) as papers,
        rank() over (order by score) as place
    from careers
    join (select *, unnest([1, age]) as seen_at from own) as own
        on own.group_id = careers.group_id and own.seen_at = careers.age
    where is_member
    group by scholar_key, began
),

closest as (
    select distance from members where score is not null order by distance limit $nearest
),

sets as (
    select 'all' as peer_set, 0 as position, * from members
    union all
    select 'nearest', 1, * from members where distance <= (select max(distance) from closest)
    union all
    select concat(began // 10 * 10, 's'), 2 + began // 10, * from members
)

select
    peer_set,
    own.age,
    count(score) as peers,
    count(*) filter (score < own_score) / nullif(count(score + own_score), 0) as share_below,
    count(*) filter (score = own_score) / nullif(count(score + own_score), 0) as share_level,
    min(began) filter (score is not null) as first_start,
    quantile_disc(began, 0.5) filter (score is not null) as median_start,
    max(began) filter (score is not null) as last_start,
    own_start,
    count(*) as members,
    count(*) filter (not has_reached) as too_young,
    count(*) filter (has_reached and score is null) as lacking_data,
    (share_below + share_level / 2) * case when earns_nothing then 0 else 1 end as p5_percentile,
    median(score) as median_score,
    median(papers) as median_papers,
    (count(*) filter (papers < own_papers) + count(*) filter (papers = own_papers) / 2)
    / nullif(count(papers + own_papers), 0) as papers_percentile,
    round(nullif(corr(place, began) filter (score is not null), 'nan'), 8) as start_correlation,
    age_counts_from
from sets
cross join own
group by peer_set, position, own.age, own_start, earns_nothing, age_counts_from
order by position
