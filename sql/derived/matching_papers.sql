-- One row per benchmark and paper that meets its condition on papers.
-- after: v1.papers, v1.scholars, v1.authorships, v1.paper_citations, cs_derived.calendar
select benchmarks.benchmark_key, keys.paper_key
from (select '' as benchmark, '' as paper_id where false /* paper matches */) as matches
join cs_derived.benchmark_keys as benchmarks using (benchmark)
join cs_derived.paper_keys as keys using (paper_id)
