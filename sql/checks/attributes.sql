-- Two rows that give one paper or scholar different values in a further column.
with disputed as (
    select entity, id, name
    from cs_base.attributes
    group by entity, id, name
    having min(value) <> max(value)
)

select entity || ' ' || id as subject, name, source_id, line, value
from cs_base.attributes
semi join disputed using (entity, id, name)
