-- One row per benchmark and paper, member or not: where it stands in the last year, against the
-- members at the same age. A paper whose count is unknown in that year has no row.
select
    standings.benchmark,
    paper_id,
    papers.title,
    papers.venue,
    papers.field,
    papers.type,
    papers.doi,
    papers.year as published,  -- The year of publication.
    standings.is_member,
    standings.age,
    standings.year,
    standings.citations,
    standings.percentile,
    standings.peers,
    standings.percentile_low,
    standings.percentile_high,
    standings.top_1_share,
    standings.top_10_share,
    standings.citation_ratio,
    standings.paper_group
from v1.paper_standings as standings
join v1.papers using (paper_id)
where standings.is_latest
