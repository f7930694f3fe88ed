-- One row per benchmark, with its definition and size.
with scholars as (
    select benchmark_key, count(*) as scholars
    from cs_derived.benchmark_scholars
    join cs_derived.career_spans using (scholar_key)
    cross join cs_derived.calendar
    where first_year <= last_year
    group by benchmark_key
),

papers as (
    select benchmark_key, count(*) as papers
    from cs_derived.benchmark_papers
    join cs_derived.paper_keys using (paper_key)
    cross join cs_derived.calendar
    where year <= last_year
    group by benchmark_key
)

select
    benchmarks.benchmark,
    coalesce(scholars.scholars, 0) as scholars,  -- Members whose career had begun by the last year.
    coalesce(papers.papers, 0) as papers,  -- Its papers published by the last year.
    benchmarks.scholars_condition,  -- The SQL condition on scholars, if any.
    benchmarks.papers_condition,  -- The SQL condition on papers, if any.
    benchmarks.is_built_in  -- True unless it was added with `citesql benchmark add`.
from cs_derived.benchmark_keys as benchmarks
left join scholars using (benchmark_key)
left join papers using (benchmark_key)
