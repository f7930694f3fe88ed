-- One row per benchmark that is not plain, scholar and career age: how many of their papers so far
-- have a known part in the score, and the sum of those parts.
-- stored: no
with yearly as (
    select
        benchmark_key,
        scholar_key,
        year,
        count(case when is_settled then part end) as settled_papers,
        sum(case when is_settled then part end) as settled,
        count(case when not is_settled then part end) as passing_papers,
        sum(case when not is_settled then part end) as passing
    from cs_derived.score_parts
    where not is_plain
    group by benchmark_key, scholar_key, year
)

select
    benchmark_key,
    scholar_key,
    year,
    careers.papers,
    careers.is_covered,
    coalesce(sum(settled_papers) over so_far, 0) + coalesce(passing_papers, 0) as known,
    cast(coalesce(sum(settled) over so_far, 0) + coalesce(passing, 0) as double) as total
from cs_derived.careers
cross join (select benchmark_key from cs_derived.benchmark_keys where not is_plain) as benchmarks
left join yearly using (benchmark_key, scholar_key, year)
window so_far as (partition by benchmark_key, scholar_key order by year rows unbounded preceding)
