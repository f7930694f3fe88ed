-- One row per filled cell of a further column of papers, under the paper's own id.
-- stored: no
select coalesce(paper_merges.paper_id, cells.id) as paper_id, cells.name, {{ ranked_value }} as ranked_value
from cs_derived.paper_attributes as cells
join cs_derived.paper_sources using (source_id)
anti join cs_derived.superseded_rows using (source_id, line)
left join cs_derived.paper_merges on paper_merges.alias = cells.id
