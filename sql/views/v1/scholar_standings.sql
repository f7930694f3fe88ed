-- One row per benchmark, scholar and career age, for members and outsiders alike. Outsiders are
-- ranked against the members and change nobody's value.
with weighted as (
    -- Doubles hold these whole numbers exactly, and add faster than integers, whose sum is wider.
    select
        *,
        case when p5_score is null then 0 else cast(weight as double) end as p5_weight,
        case when citations is null then 0 else cast(weight as double) end as c_weight,
        case when h_index is null then 0 else cast(weight as double) end as h_weight
    from cs_derived.scholar_values
),

counted as (
    select
        *,
        cast(sum(p5_weight) over same_age as bigint) as peers,
        cast(sum(p5_weight) over by_p5 as bigint) as p5_reached,
        cast(sum(p5_weight) over (by_p5 range current row) as bigint) as p5_level,
        cast(sum(c_weight) over same_age as bigint) as citations_peers,
        cast(sum(c_weight) over by_c as bigint) as c_reached,
        cast(sum(c_weight) over (by_c range current row) as bigint) as c_level,
        cast(sum(h_weight) over same_age as bigint) as h_index_peers,
        cast(sum(h_weight) over by_h as bigint) as h_reached,
        cast(sum(h_weight) over (by_h range current row) as bigint) as h_level,
        cast(sum(c_weight * citations) over same_age as bigint) as peers_citations
    from weighted
    window
        same_age as (partition by benchmark, group_id, age),
        by_p5 as (partition by benchmark, group_id, age order by p5_score),
        by_c as (partition by benchmark, group_id, age order by citations),
        by_h as (partition by benchmark, group_id, age order by h_index)
),

ranked as (
    select
        *,
        case when p5_score is not null then p5_reached - p5_level end as p5_below,
        case when citations is not null then c_reached - c_level end as c_below,
        case when h_index is not null then h_reached - h_level end as h_below,
        mid_rank(p5_score, p5_below, p5_level, peers, uncited) as s_p5,
        mid_rank(citations, c_below, c_level, citations_peers, uncited) as s_c,
        mid_rank(h_index, h_below, h_level, h_index_peers, uncited) as s_h
    from counted
)

select
    benchmark,
    scholars.scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper.
    scholars.name,
    weight = 1 as is_member,  -- Whether the scholar belongs to the benchmark.
    year,  -- The calendar year at that age.
    papers,  -- Papers published so far.
    citations,  -- Citations to those papers up to the end of that year; NULL if unknown.
    h_index,  -- The h-index at the end of that year; NULL if unknown.
    -- By default the sum of the papers' percentiles at age 5, or at their age if younger.
    p5_score,
    s_p5 as p5_percentile,  -- S_P5, from 0 to 1: p5_score ranked among peers at this career age.
    s_c as citations_percentile,  -- S_c, from 0 to 1: citations ranked likewise.
    s_h as h_index_percentile,  -- S_h, from 0 to 1: h_index ranked likewise.
    peers,  -- Members, of the same group, with a known p5_score at this career age.
    citations_peers,  -- Those with known citations at this career age.
    h_index_peers,  -- Those with a known h-index at this career age.
    wilson_low(s_p5, peers) as p5_percentile_low,  -- The lower end of S_P5's 95% Wilson interval.
    wilson_high(s_p5, peers) as p5_percentile_high,  -- Its upper end.
    wilson_low(s_c, citations_peers) as citations_percentile_low,  -- The lower end for S_c.
    wilson_high(s_c, citations_peers) as citations_percentile_high,  -- The upper end for S_c.
    wilson_low(s_h, h_index_peers) as h_index_percentile_low,  -- The lower end for S_h.
    wilson_high(s_h, h_index_peers) as h_index_percentile_high,  -- The upper end for S_h.
    p5_below / nullif(peers, 0) as share_below,  -- The share of peers with a lower p5_score.
    -- The share of peers with the same p5_score. A member is one of them.
    case when p5_score is not null then p5_level / nullif(peers, 0) end as share_level,
    -- By p5_score: 1 in the top 1% of peers, 0 outside; ties share.
    top_share(1, p5_below, p5_level, peers) as top_1_share,
    top_share(10, p5_below, p5_level, peers) as top_10_share,  -- The same for the top 10%.
    citations * citations_peers / nullif(peers_citations, 0)
        as citation_ratio,  -- Citations over the peers' mean citations; NULL if no peer is cited.
    label as scholar_group,  -- The values that the peers share, with --scholars-within.
    is_incomplete,  -- True if their export looks cut at the vendor's row limit.
    is_latest  -- Whether this is the last year that the benchmark scores.
from ranked
join cs_derived.scholar_facts as scholars
    using (scholar_key)
