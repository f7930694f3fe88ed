-- One row per benchmark, age and citation count that any paper has at that age, with the number
-- of the benchmark's papers that have it. Rows with none rank papers from outside the benchmark.
with ages as (
    select benchmark_key, unnest(generate_series(first_age, last_age)) as age, unnest(totals) as citations
    from cs_derived.paper_histories
    join cs_derived.benchmark_papers using (paper_key)
),

tallies as (
    select benchmark_key, cast(age as integer) as age, citations, count(*) as papers
    from ages
    group by benchmark_key, age, citations
)

select benchmark_key, age, citations, coalesce(tallies.papers, 0) as papers
from (select distinct age, citations from tallies) as counts
cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
left join tallies using (benchmark_key, age, citations)
