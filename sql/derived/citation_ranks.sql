-- The rows of citation_distributions, kept so that looking up one paper ranks no other again.
select benchmark_key, group_id, paper_group, age, citations, below, papers
from v1.citation_distributions
join cs_derived.benchmark_keys using (benchmark)
