-- One row per benchmark and scholar in it. A paper from after the last year makes nobody a member.
select benchmark_key, scholar_key
from cs_derived.matching_scholars
union all
select distinct papers.benchmark_key, authored.scholar_key
from cs_derived.matching_papers as papers
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
join cs_derived.authored using (paper_key)
cross join cs_derived.calendar
where
    benchmarks.scholars_condition is null
    and authored.in_record
    and authored.published <= coalesce(calendar.last_year, authored.published)
union all
select benchmarks.benchmark_key, scholars.scholar_key
from cs_derived.benchmark_keys as benchmarks
cross join cs_derived.kept_scholars as scholars
where
    benchmarks.scholars_condition is null
    and benchmarks.papers_condition is null
    and not benchmarks.is_imported
