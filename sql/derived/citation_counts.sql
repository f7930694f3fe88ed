-- One row per benchmark, age and citation count that any paper has at that age, with the number
-- of the benchmark's papers that have it. Rows with none rank papers from outside the benchmark.
with tallies as (
    select members.benchmark_key, ages.age, ages.citations, count(*) as papers
    from cs_derived.paper_ages as ages
    join cs_derived.benchmark_papers as members using (paper_key)
    group by members.benchmark_key, ages.age, ages.citations
)

select benchmark_key, age, citations, coalesce(tallies.papers, 0) as papers
from (select distinct age, citations from tallies) as counts
cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
left join tallies using (benchmark_key, age, citations)
