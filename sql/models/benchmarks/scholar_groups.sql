-- One row per benchmark that ranks scholars within groups, and scholar, member or not.
-- after: cs_derived.benchmark_keys
select 0 as benchmark_key, 0 as scholar_key, cast(0 as bigint) as group_id, '' as label
where false
{% for benchmark_key, columns in db.groups("scholar") %}
union all
select {{ benchmark_key }}, scholar_key, {{ group_id_and_label("cells") }}
from (
    select scholar_key, {{ group_cells(columns) }} as cells
    from cs_derived.scholars_with_columns as loaded
    join cs_derived.career_spans as spans using (scholar_key)
) as scholars
{% endfor %}
