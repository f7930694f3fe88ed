-- One row per filled cell of a further column. Its source's priority goes in front of the value, in
-- five digits, so that one max picks the value that counts.
-- stored: no
select
    cells.entity,
    coalesce(paper_merges.paper_id, authors.scholar_id, cells.id) as id,
    cells.name,
    concat(10000 + sources.priority, cells.value) as ranked_value
from cs_base.attributes as cells
join cs_derived.source_priorities as sources using (source_id)
anti join cs_derived.superseded_rows using (source_id, line)
left join cs_derived.paper_merges
    on paper_merges.alias = case when cells.entity = 'paper' then cells.id end
left join cs_derived.ranked_authors as authors
    on authors.author_id = case when cells.entity = 'scholar' and sources.is_export then cells.id end
