{# The cells of the user's own tables that give one paper, or scholar, different values in a further column. #}
{% macro disputed_cells(entity, attributes, sources) -%}
with cells as not materialized (
    select * from {{ attributes }} where source_id in (select source_id from {{ sources }} where not is_export)
),

repeated as (
    select id from cells group by id having min(source_id) <> max(source_id) or min(line) <> max(line)
),

disputed as (
    select id, name from cells semi join repeated using (id) group by id, name having min(value) <> max(value)
)

select '{{ entity }} ' || id as subject, name, source_id, line, value
from cells
semi join disputed using (id, name)
{%- endmacro %}
