{# The papers or scholars that meet each benchmark's condition. Its subqueries see nothing from
   after the last year. #}
{% macro meeting(conditions, entity) %}
select '' as benchmark, '' as {{ entity }}_id where false
{% for benchmark, condition in conditions %}
union all
select {{ benchmark | literal }}, {{ entity }}_id
from (
    with later as not materialized (
        select paper_id from cs_derived.kept_papers where year > (select last_year from cs_derived.calendar)
    ),

    -- Only the condition reads these two.
    papers as not materialized (select * from v1.papers anti join later using (paper_id)),  -- noqa: ST03

    authorships as not materialized (select * from v1.authorships anti join later using (paper_id))  -- noqa: ST03

    select {{ entity }}_id from v1.{{ entity }}s where {{ condition }}
) as matching
{% endfor %}
{% endmacro %}

{# The same text whichever type the column has, since another database may have inferred another. #}
{% macro group_cell(column) -%}
case
    when lower(cast({{ column }} as varchar)) in ('true', 'yes', 'y') then 'true'
    when lower(cast({{ column }} as varchar)) in ('false', 'no', 'n') then 'false'
    else regexp_replace(cast({{ column }} as varchar), '^(-?[0-9]+)\.0+$', '\1')
end
{%- endmacro %}

{% macro group_cells(columns) -%}
[{% for column in columns %}{{ group_cell(column) }}{{ ", " if not loop.last }}{% endfor %}]
{%- endmacro %}

{# A group's id follows from its values alone, so it is the same in every database. #}
{% macro group_id_and_label(cells) -%}
cast('0x' || substr(md5(cast(to_json({{ cells }}) as varchar)), 1, 15) as bigint),
array_to_string([coalesce(cell, '(none)') for cell in {{ cells }}], ', ')
{%- endmacro %}
