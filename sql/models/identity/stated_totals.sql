-- One row per paper whose total a file states: the user's own table's, else the newest export's.
select
    papers.paper_key,
    arg_max(stated_citations, (priority, stated_citations)) as citations,
    arg_max(source_id, (priority, stated_citations, source_id)) as source_id
from cs_base.paper_rows
join (select source_id, priority from cs_derived.paper_sources) as sources using (source_id)
anti join cs_derived.superseded_rows using (source_id, line)
join cs_derived.paper_id_lookup as papers on papers.name = paper_rows.paper_id
where stated_citations is not null
group by papers.paper_key
