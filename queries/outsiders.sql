-- Everyone outside a benchmark, ranked against its members at the same career age, best first.
--
-- By default it shows how those without tenure stand against the tenured. Someone whose
-- score is unknown comes last, with no percentile. For a record of totals alone,
-- `citesql query ways_of_counting` estimates one.
--
-- $benchmark text = tenured: The peer group.
-- $age integer: Everyone at this career age instead of their current one.
with medians as (
    select age, label as peer_group, median(papers) as median_papers
    from cs_derived.career_scores
    join cs_derived.benchmark_keys using (benchmark_key)
    left join cs_derived.scholar_groups using (benchmark_key, scholar_key)
    where benchmark = $benchmark and is_member and p5_score is not null
    group by age, label
)

select
    scholar_id,
    name,
    own.age,
    p5_percentile,
    p5_percentile_low,
    p5_percentile_high,
    peers,
    papers,
    median_papers,
    citations_percentile,
    h_index_percentile,
    year,
    citations,
    h_index,
    p5_score,
    scholar_group,
    is_incomplete,
    is_estimated,
    age_counts_from,
    benchmark
from v1.scholar_standings as own
left join medians on medians.age = own.age and peer_group is not distinct from scholar_group
where benchmark = $benchmark and not is_member and coalesce(own.age = $age, is_latest)
order by p5_percentile desc nulls last, p5_score desc nulls last, scholar_id
