-- One row per benchmark, group of papers, paper age and citation count: the percentile that count
-- earns, with its interval and top shares. paper_standings joins every paper to it.
select
    benchmark,
    age,  -- The paper's age in years; 1 is the year of publication.
    citations,  -- Citations received up to that age.
    level as papers,  -- The peers with exactly this count at this age.
    percentile,  -- P_c, from 0 to 1: the share of peers with fewer citations, plus half the share with as many.
    peers,  -- The benchmark's papers, of the same group, with a known count at this age.
    {{ wilson_low("percentile", "peers") }} as percentile_low,  -- The lower end of its 95% Wilson interval.
    {{ wilson_high("percentile", "peers") }} as percentile_high,  -- The upper end of that interval.
    {{ top_share(1, "below", "level", "peers") }} as top_1_share,  -- 1 in the top 1%, 0 outside; ties share.
    {{ top_share(10, "below", "level", "peers") }} as top_10_share,  -- The same for the top 10%.
    citations * peers / nullif(peers_citations, 0)
        as citation_ratio,  -- Citations over the peers' mean citations; NULL if no peer is cited.
    label as paper_group,  -- The values that the peers share, in a benchmark with --within.
    group_id
from cs_derived.stored_paper_ranks
join cs_derived.benchmark_keys using (benchmark_key)
left join cs_derived.group_labels using (benchmark_key, group_id)
