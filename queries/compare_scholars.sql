-- Scholars side by side at equal career age: the latest that all of them have reached.
--
-- They need not be members of the benchmark. With --age, anyone who has not reached that age has
-- an empty row.
--
-- $scholar text[] required: A scholar's id or name. Give it once for each.
-- $benchmark text = all: The peer group.
-- $age integer: Compare at this career age instead.
with chosen as (
    select scholar_id, name, is_incomplete
    from v1.scholars
    where list_contains($scholar, scholar_id)
),

reached as (
    select max(age) as age
    from cs_derived.career_scores
    join cs_derived.kept_scholars using (scholar_key)
    semi join chosen using (scholar_id)
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $benchmark and year <= scored_through
    group by scholar_key
),

common as (
    select coalesce($age, min(age)) as age from reached
),

careers as (
    select *
    from v1.scholar_standings
    where benchmark = $benchmark and list_contains($scholar, scholar_id)
)

select
    chosen.scholar_id,
    chosen.name,
    common.age,
    careers.p5_percentile,
    careers.p5_percentile_low,
    careers.p5_percentile_high,
    careers.peers,
    careers.citations_percentile,
    careers.h_index_percentile,
    careers.year,
    careers.papers,
    careers.citations,
    careers.h_index,
    careers.p5_score,
    careers.top_1_share,
    careers.top_10_share,
    careers.citation_ratio,
    careers.scholar_group,
    careers.is_member,
    chosen.is_incomplete,
    careers.is_estimated,
    careers.age_counts_from
from chosen
cross join common
left join careers on careers.scholar_id = chosen.scholar_id and careers.age = common.age
order by careers.p5_percentile desc nulls last, careers.p5_score desc nulls last, chosen.scholar_id
