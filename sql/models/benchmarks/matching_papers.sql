-- One row per benchmark and paper that meets its condition on papers.
-- after: v1.papers, v1.scholars, v1.authorships, v1.paper_citations, cs_derived.kept_papers, cs_derived.calendar
select benchmarks.benchmark_key, keys.paper_key
from (
{{ meeting(db.conditions("paper"), "paper") }}) as matches
join cs_derived.benchmark_keys as benchmarks using (benchmark)
join cs_derived.kept_papers as keys using (paper_id)
