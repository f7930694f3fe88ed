-- Two rows that give one paper or scholar different values in a further column.
with cells as not materialized (
    select attributes.*
    from cs_base.attributes
    join cs_base.sources using (source_id)
    where not sources.is_export
),

repeated as (
    select entity, id
    from cells
    group by entity, id
    having min(source_id) <> max(source_id) or min(line) <> max(line)
),

disputed as (
    select entity, id, name
    from cells
    semi join repeated using (entity, id)
    group by entity, id, name
    having min(value) <> max(value)
)

select entity || ' ' || id as subject, name, source_id, line, value
from cells
semi join disputed using (entity, id, name)
