-- One row per benchmark, paper age and citation count: the percentile that count earns. Join any
-- paper's citations to it, in the benchmark or not.
select
    benchmarks.benchmark,  -- The benchmark: the peer group that the ranking is against.
    counts.age,  -- The paper's age in years; 1 is the year of publication.
    counts.citations,  -- Citations received up to that age.
    counts.papers,  -- The benchmark's papers with exactly this count at this age.
    cast(sum(counts.papers) over up_to_here - counts.papers * 0.5 as double)
    / nullif(sum(counts.papers) over same_age, 0) as percentile,  -- P_c, from 0 to 1: the share of peers with fewer citations, plus half the share with as many.
    cast(sum(counts.papers) over same_age as bigint) as peers  -- The benchmark's papers with a known count at this age.
from cs_derived.citation_counts as counts
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
window
    same_age as (partition by benchmarks.benchmark, counts.age),
    up_to_here as (partition by benchmarks.benchmark, counts.age order by counts.citations)
