-- The rows of v1.paper_ranks, kept so that looking up one paper need not rank every count again.
select benchmark_key, group_id, age, citations, below, level, peers, percentile, peers_citations
from v1.paper_ranks
join cs_derived.benchmark_keys using (benchmark)
