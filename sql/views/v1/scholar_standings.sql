-- One row per benchmark, scholar and career age, for members and outsiders alike. Outsiders are
-- ranked against the members and change nobody's value.
select
    benchmark,
    scholar_id,
    own.age,  -- Career age in years; 1 is the year of the first paper, or of the benchmark's clock. Leave does not count.
    name,
    is_member,  -- Whether the scholar belongs to the benchmark.
    year,  -- The calendar year at that age.
    papers,  -- Papers published so far.
    -- Citations to those papers up to the end of that year; NULL if unknown. With totals only, the last year has those on the day of export.
    coalesce(own.citations, case when year = last_year then today.citations end) as citations,
    -- The h-index at the end of that year; NULL if unknown. With totals only, as for citations.
    coalesce(own.h_index, case when year = last_year then today.h_index end) as h_index,
    -- By default the sum of the papers' percentiles at age 5, or at their age if younger.
    p5_score,
    p5.percentile as p5_percentile,  -- S_P5, from 0 to 1: p5_score ranked among peers at this career age.
    c.percentile as citations_percentile,  -- S_c, from 0 to 1: citations ranked likewise.
    h.percentile as h_index_percentile,  -- S_h, from 0 to 1: h_index ranked likewise.
    p5.peers,  -- Members, of the same group, with a known p5_score at this career age.
    c.peers as citations_peers,  -- Those with known citations at this career age.
    h.peers as h_index_peers,  -- Those with a known h-index at this career age.
    {{ wilson_low("p5.percentile", "p5.peers") }} as p5_percentile_low,  -- The lower end of S_P5's 95% Wilson interval.
    {{ wilson_high("p5.percentile", "p5.peers") }} as p5_percentile_high,  -- Its upper end.
    {{ wilson_low("c.percentile", "c.peers") }} as citations_percentile_low,  -- The lower end for S_c.
    {{ wilson_high("c.percentile", "c.peers") }} as citations_percentile_high,  -- The upper end for S_c.
    {{ wilson_low("h.percentile", "h.peers") }} as h_index_percentile_low,  -- The lower end for S_h.
    {{ wilson_high("h.percentile", "h.peers") }} as h_index_percentile_high,  -- The upper end for S_h.
    p5.below / nullif(p5.peers, 0) as share_below,  -- The share of peers with a lower p5_score.
    -- The share of peers with the same p5_score. A member is one of them.
    p5.level / nullif(p5.peers, 0) as share_level,
    -- By p5_score: 1 in the top 1% of peers, 0 outside; ties share.
    {{ top_share(1, "p5.below", "p5.level", "p5.peers") }} as top_1_share,
    {{ top_share(10, "p5.below", "p5.level", "p5.peers") }} as top_10_share,  -- The same for the top 10%.
    own.citations * c.peers / nullif(c.peers_citations, 0)
        as citation_ratio,  -- Citations over the peers' mean citations; NULL if no peer is cited.
    label as scholar_group,  -- The values that the peers share, with --scholars-within.
    is_incomplete,  -- True if their export looks cut at the vendor's row limit.
    year = scored_through as is_latest,  -- Whether this is the last year that the benchmark scores.
    year = last_year as is_current,  -- Whether this is the last year of the data.
    uses_totals as is_estimated,  -- Whether p5_score is estimated from the papers' totals.
    coalesce(clock, 'first paper') as age_counts_from  -- What career age 1 is: the first paper, or the benchmark's clock.
from cs_derived.career_scores as own
join cs_derived.benchmark_options using (benchmark_key)
join cs_derived.scholars_with_standard_columns using (scholar_key)
cross join cs_derived.calendar
left join cs_derived.current_totals as today using (scholar_key)
left join cs_derived.scholar_groups using (benchmark_key, scholar_key)
{% for indicator in indicators %}
{% set ranks = ["p5", "c", "h"][loop.index0] %}
left join cs_derived.stored_scholar_ranks as {{ ranks }}
    on {{ ranks }}.indicator = {{ loop.index }} and {{ ranks }}.value is not distinct from own.{{ indicator }}
    and {{ ranks }}.benchmark_key = own.benchmark_key and {{ ranks }}.group_id = own.group_id
    and {{ ranks }}.age = own.age
{% endfor %}
