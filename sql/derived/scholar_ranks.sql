-- The rows of scholar_distributions, kept so that looking up one scholar ranks nobody again.
select benchmark_key, indicator, group_id, age, value, below, level
from v1.scholar_distributions
join cs_derived.benchmark_keys using (benchmark)
