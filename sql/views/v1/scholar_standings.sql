-- One row per benchmark, scholar and career age, for members and outsiders alike. Outsiders are
-- ranked against the members and change nobody's value.
with counted as (
    select
        own.*,
        coalesce(totals.peers, 0) as peers,
        peers_below(own.p5_score, p5.below, totals.peers) as p5_below,
        peers_level(own.p5_score, p5.value, p5.level) as p5_level,
        coalesce(totals.citations_peers, 0) as citations_peers,
        peers_below(own.citations, c.below, totals.citations_peers) as c_below,
        peers_level(own.citations, c.value, c.level) as c_level,
        coalesce(totals.h_index_peers, 0) as h_index_peers,
        peers_below(own.h_index, h.below, totals.h_index_peers) as h_below,
        peers_level(own.h_index, h.value, h.level) as h_level,
        totals.peers_citations
    from (select * from cs_derived.scholar_values join cs_derived.scholar_facts using (scholar_key)) as own
    left join cs_derived.peer_totals as totals using (benchmark_key, group_id, age)
    left join cs_derived.scholar_ranks as p5
        on p5.indicator = code_of('p5_score') and p5.bucket = bucket_of(own.p5_score, p5_scale)
        and p5.benchmark_key = own.benchmark_key and p5.group_id = own.group_id and p5.age = own.age
        and own.p5_score > p5.previous and own.p5_score <= p5.value
    left join cs_derived.scholar_ranks as c
        on c.indicator = code_of('citations') and c.bucket = bucket_of(own.citations, citations_scale)
        and c.benchmark_key = own.benchmark_key and c.group_id = own.group_id and c.age = own.age
        and own.citations > c.previous and own.citations <= c.value
    left join cs_derived.scholar_ranks as h
        on h.indicator = code_of('h_index') and h.bucket = bucket_of(own.h_index, h_index_scale)
        and h.benchmark_key = own.benchmark_key and h.group_id = own.group_id and h.age = own.age
        and own.h_index > h.previous and own.h_index <= h.value
),

ranked as (
    select
        *,
        mid_rank(p5_score, p5_below, p5_level, peers, uncited) as s_p5,
        mid_rank(citations, c_below, c_level, citations_peers, uncited) as s_c,
        mid_rank(h_index, h_below, h_level, h_index_peers, uncited) as s_h
    from counted
)

select
    benchmark,
    scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper.
    name,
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
    p5_level / nullif(peers, 0) as share_level,
    -- By p5_score: 1 in the top 1% of peers, 0 outside; ties share.
    top_share(1, p5_below, p5_level, peers) as top_1_share,
    top_share(10, p5_below, p5_level, peers) as top_10_share,  -- The same for the top 10%.
    citations * citations_peers / nullif(peers_citations, 0)
        as citation_ratio,  -- Citations over the peers' mean citations; NULL if no peer is cited.
    label as scholar_group,  -- The values that the peers share, with --scholars-within.
    is_incomplete,  -- True if their export looks cut at the vendor's row limit.
    is_latest,  -- Whether this is the last year that the benchmark scores.
    is_current  -- Whether this is the last year of the data.
from ranked
