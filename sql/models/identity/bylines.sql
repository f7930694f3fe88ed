-- One row per paper whose exports list its authors, with the longest such list.
-- stored: no
select
    coalesce(paper_merges.paper_id, listed.paper_id) as paper_id,
    arg_max(byline, (length(byline), byline)) as byline
from cs_base.paper_rows as listed
left join cs_derived.paper_merges on paper_merges.alias = listed.paper_id
where byline is not null
group by coalesce(paper_merges.paper_id, listed.paper_id)
