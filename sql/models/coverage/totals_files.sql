-- One row per file that states its papers' totals, and of whose papers nothing else says when they
-- were cited. `newest_cited` is the year of its newest paper with a citation.
with dated as (
    select paper_key from cs_derived.history_copies
    union all
    select paper_key from cs_derived.unbalanced_totals where counted > 0
    union all
    select cited_key from cs_derived.reference_counts
)

select
    stated.source_id,
    count(*) as papers,
    coalesce(max(case when stated.citations > 0 then year end), max(year)) as newest_cited
from cs_derived.stated_totals as stated
join cs_derived.kept_papers using (paper_key)
left join (select distinct paper_key from dated semi join cs_derived.stated_totals using (paper_key)) as counted
    using (paper_key)
join cs_derived.paper_sources as sources on sources.source_id = stated.source_id
where sources.last_year is null
group by stated.source_id, sources.is_export
-- A vendor's list is one whatever other files add. A table of papers with no citations yet is not.
having sources.is_export or (count(counted.paper_key) = 0 and max(stated.citations) > 0)
