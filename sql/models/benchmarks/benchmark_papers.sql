-- One row per benchmark and paper in it.
with by_scholars as (
    select distinct scholars.benchmark_key, authored.paper_key
    from cs_derived.matching_scholars as scholars
    join cs_derived.authored using (scholar_key)
    where authored.in_record
),

candidates as (
    select benchmark_key, paper_key from by_scholars
    union all
    select benchmarks.benchmark_key, papers.paper_key
    from cs_derived.benchmark_keys as benchmarks
    cross join cs_derived.kept_papers as papers
    where
        benchmarks.scholars_condition is null
        and not benchmarks.is_imported
        and papers.year is not null
)

select benchmark_key, paper_key
from candidates
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
left join cs_derived.matching_papers as matches using (benchmark_key, paper_key)
where benchmarks.papers_condition is null or matches.paper_key is not null
