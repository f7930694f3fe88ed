-- One row per benchmark, group of papers, age that its score can use and citation count with a
-- percentile. The unit is 1e-17: whole numbers add up exactly, so no score depends on the order of
-- rows or threads.
-- stored: no
select benchmark_key, group_id, age, citations, peers, cast(percentile * 1e17 as bigint) as score
from v1.citation_percentiles
join cs_derived.benchmark_keys using (benchmark)
where percentile is not null and age <= coalesce(settling_age, age)
