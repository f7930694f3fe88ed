-- One row per benchmark, group of papers, paper age and citation count: P_c, as the window function
-- gives it. Every paper's percentile comes from here.
with counted as (
    select
        benchmark,
        uncited,
        group_id,
        age,
        citations,
        cast(sum(papers) over (same_age order by citations) as bigint) - papers as below,
        papers as level,
        cast(sum(papers) over same_age as bigint) as peers,
        cast(sum(papers * citations) over same_age as bigint) as peers_citations
    from cs_derived.paper_tallies
    join cs_derived.benchmark_keys using (benchmark_key)
    window same_age as (partition by benchmark, group_id, age)
)

select
    benchmark,  -- The benchmark: the peer group that the ranking is against.
    group_id,  -- A number that stands for the peers' group; 0 in a benchmark without groups.
    age,  -- The paper's age in years; 1 is the year of publication.
    citations,  -- Citations received up to that age.
    below,  -- The peers with fewer citations at this age.
    level,  -- The peers with exactly this count at this age.
    peers,  -- The benchmark's papers, of the same group, with a known count at this age.
    -- P_c, from 0 to 1: the share of peers with fewer citations, plus half the share with as many.
    case
        when uncited = 'zero' and citations = 0 and peers > 0 then 0
        else (below + level / 2) / nullif(peers, 0)
    end as percentile,
    peers_citations  -- The peers' citations together.
from counted
