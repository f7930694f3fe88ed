-- Each paper's fitted parameters and ultimate impact, sound fits first. It needs `citesql fit`.
--
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
select
    paper_id,
    status,
    age,
    citations,
    ultimate_impact,
    ultimate_low,
    ultimate_high,
    impact_time,
    fitness,
    immediacy,
    longevity,
    title
from v1.paper_fits
join cs_derived.papers_with_standard_columns using (paper_id)
where
    ($paper is null or paper_id = $paper)
    and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
order by status <> 'ok', ultimate_impact desc nulls last, paper_id
