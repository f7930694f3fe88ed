-- One row per benchmark, group of papers, paper age and citation count: the percentile that count
-- earns. paper_standings joins every paper to it.
with counts as not materialized (
    select * from cs_derived.citation_counts join cs_derived.benchmark_keys using (benchmark_key)
),

totals as (
    select
        benchmark, uncited, group_id, age,
        cast(sum(papers) as bigint) as peers,
        cast(sum(papers * citations) as bigint) as peers_citations
    from counts
    group by benchmark, uncited, group_id, age
),

counted as (
    select
        benchmark, group_id, label, age, citations, papers,
        cast(sum(cast(papers as double)) over up_to_here as bigint) - papers as below
    from counts
    window up_to_here as (partition by benchmark, group_id, age order by citations)
),

ranked as (
    select *, mid_rank(citations, below, papers, peers, uncited) as percentile
    from counted
    join totals using (benchmark, group_id, age)
)

select
    benchmark,  -- The benchmark: the peer group that the ranking is against.
    age,  -- The paper's age in years; 1 is the year of publication.
    citations,  -- Citations received up to that age.
    papers,  -- The peers with exactly this count at this age.
    -- P_c, from 0 to 1: the share of peers with fewer citations, plus half the share with as many.
    percentile,
    peers,  -- The benchmark's papers, of the same group, with a known count at this age.
    wilson_low(percentile, peers) as percentile_low,  -- The lower end of its 95% Wilson interval.
    wilson_high(percentile, peers) as percentile_high,  -- The upper end of that interval.
    top_share(1, below, papers, peers) as top_1_share,  -- 1 in the top 1%, 0 outside; ties share.
    top_share(10, below, papers, peers) as top_10_share,  -- The same for the top 10%.
    citations * peers / nullif(peers_citations, 0)
        as citation_ratio,  -- Citations over the peers' mean citations; NULL if no peer is cited.
    label as paper_group,  -- The values that the peers share, in a benchmark with --within.
    group_id  -- A number that stands for that group; 0 in a benchmark without groups.
from ranked
