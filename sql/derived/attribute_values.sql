-- One row per paper or scholar and further column that has a value.
-- stored: no
with cells as (
    select
        cells.entity,
        coalesce(merges.paper_id, authors.scholar_id, cells.id) as id,
        cells.name,
        cells.value,
        sources.priority
    from cs_base.attributes as cells
    join cs_derived.source_priorities as sources using (source_id)
    anti join cs_derived.superseded_rows using (source_id, line)
    left join cs_derived.paper_merges as merges
        on merges.alias = case when cells.entity = 'paper' then cells.id end
    left join cs_derived.ranked_authors as authors
        on authors.author_id = case when cells.entity = 'scholar' and sources.is_export then cells.id end
)

-- The priority goes in front, at a fixed width, so that one max picks the value.
select entity, id, name, substr(max(concat(10000 + priority, value)), 6) as value
from cells
group by entity, id, name
