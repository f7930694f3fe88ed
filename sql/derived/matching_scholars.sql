-- One row per benchmark and scholar who meets its condition on scholars.
-- after: v1.papers, v1.scholars, v1.authorships, v1.paper_citations, cs_derived.calendar
select benchmarks.benchmark_key, keys.scholar_key
from (select '' as benchmark, '' as scholar_id where false /* scholar matches */) as matches
join cs_derived.benchmark_keys as benchmarks using (benchmark)
join cs_derived.scholar_keys as keys using (scholar_id)
