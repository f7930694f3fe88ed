-- One row per benchmark that ranks papers within groups, and paper, member or not.
-- after: cs_derived.benchmark_options
select 0 as benchmark_key, cast(0 as bigint) as paper_key, cast(0 as bigint) as group_id, '' as label
where false
{% for benchmark_key, columns in db.groups("paper") %}
union all
select {{ benchmark_key }}, paper_key, {{ group_id_and_label("cells") }}
from (select paper_key, {{ group_cells(columns) }} as cells from cs_derived.papers_with_columns as loaded) as papers
{% endfor %}
