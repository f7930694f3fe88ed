-- One row per benchmark, scholar and career age, with the values to rank. `weight` is 1 for a
-- member and 0 for an outsider.
-- stored: no
select
    benchmark_key,
    benchmarks.benchmark,
    benchmarks.uncited,
    coalesce(placed.group_id, 0) as group_id,
    placed.label,
    careers.age,
    scholar_key,
    year,
    year = benchmarks.scored_through as is_latest,
    year = calendar.last_year as is_current,
    careers.papers,
    scores.p5_score,
    careers.citations,
    careers.h_index,
    case when members.scholar_key is null then 0 else 1 end as weight
from cs_derived.scholar_scores as scores
join cs_derived.careers using (scholar_key, year)
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
cross join cs_derived.calendar
left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
left join cs_derived.scholar_groups as placed using (benchmark_key, scholar_key)
