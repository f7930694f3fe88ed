-- One row per benchmark, scholar and career age, members or not. The score is NULL unless every
-- paper so far has a known part in it.
-- after: cs_derived.contributions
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
    group by benchmark_key, scholar_key, year
),

sums as (
    select
        benchmark_key,
        scholar_key,
        year,
        careers.papers,
        careers.is_covered,
        coalesce(sum(settled_papers) over so_far, 0) + coalesce(passing_papers, 0) as known,
        coalesce(sum(settled) over so_far, 0) + coalesce(passing, 0) as total
    from cs_derived.careers
    cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
    left join yearly using (benchmark_key, scholar_key, year)
    window so_far as (partition by benchmark_key, scholar_key order by year rows unbounded preceding)
),

medians as (
    select 0 as benchmark_key, 0 as scholar_key, 0 as year, 0e0 as middle
    where false
    /* median parts */
)

select
    benchmark_key,
    scholar_key,
    year,
    case
        when is_covered and known = papers and year <= scored_through
            then score_of(aggregate, total, middle, papers)
    end as p5_score
from sums
join cs_derived.benchmark_keys using (benchmark_key)
left join medians using (benchmark_key, scholar_key, year)
