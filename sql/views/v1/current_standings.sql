-- One row per benchmark and scholar, member or not: where they stand in the last year, against the
-- members at the same career age. A dashboard starts here.
select
    standings.benchmark,
    scholar_id,
    standings.name,
    standings.is_member,
    standings.age,
    standings.year,
    standings.papers,
    standings.citations,
    standings.h_index,
    standings.p5_score,
    standings.p5_percentile,
    standings.citations_percentile,
    standings.h_index_percentile,
    standings.peers,
    standings.citations_peers,
    standings.h_index_peers,
    standings.p5_percentile_low,
    standings.p5_percentile_high,
    standings.citations_percentile_low,
    standings.citations_percentile_high,
    standings.h_index_percentile_low,
    standings.h_index_percentile_high,
    standings.share_below,
    standings.share_level,
    standings.top_1_share,
    standings.top_10_share,
    standings.citation_ratio,
    standings.scholar_group,
    standings.is_incomplete,
    scholars.orcid,
    scholars.openalex_id,
    scholars.career_start,
    scholars.tenured,
    scholars.biology,
    scholars.interests,
    scholars.field,
    standings.is_estimated,
    standings.age_counts_from
{% for name, shown in db.columns_beside_standings %}
    , scholars.{{ name | identifier }} as {{ shown | identifier }}
{% endfor %}
from v1.scholar_standings as standings
join v1.scholars using (scholar_id)
where standings.is_current
