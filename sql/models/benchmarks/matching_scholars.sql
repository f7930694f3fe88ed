-- One row per benchmark and scholar who meets its condition on scholars.
-- after: v1.papers, v1.scholars, v1.authorships, v1.paper_citations, cs_derived.kept_papers, cs_derived.calendar
select benchmarks.benchmark_key, keys.scholar_key
from (
{{ meeting(db.conditions("scholar"), "scholar") }}) as matches
join cs_derived.benchmark_keys as benchmarks using (benchmark)
join cs_derived.kept_scholars as keys using (scholar_id)
