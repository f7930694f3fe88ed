-- One row per benchmark, group of papers, paper age and citation count: how many peers have fewer
-- citations and as many. Every paper's percentile comes from these.
with counted as (
    select *, sum(cast(papers as double)) over up_to_here as reached
    from cs_derived.citation_counts
    join (select benchmark_key, benchmark from cs_derived.benchmark_keys) as benchmarks using (benchmark_key)
    window up_to_here as (partition by benchmark_key, group_id, age order by citations)
)

select
    benchmark,
    age,  -- The paper's age in years; 1 is the year of publication.
    citations,  -- Citations received up to that age.
    cast(reached as bigint) - papers as below,  -- The peers with fewer citations at this age.
    papers,  -- The peers with exactly this count at this age.
    label as paper_group,  -- The values that the peers share, in a benchmark with --within.
    group_id  -- A number that stands for that group; 0 in a benchmark without groups.
from counted
