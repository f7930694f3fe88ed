{# The ranks of the `added` indicators of papers, or of scholars, with their ids. While there is none,
   that table does not exist, and this gives only its columns. #}
{% macro indicator_ranks(entity, added) -%}
{% if added %}
select ranks.*, {{ entity }}_id
from cs_derived.{{ entity }}_indicator_ranks as ranks
join cs_derived.kept_{{ entity }}s using ({{ entity }}_key)
{%- else %}
select
    '' as benchmark, '' as {{ entity }}_id, 0 as age, '' as indicator, 0e0 as value, 0e0 as percentile,
    cast(0 as bigint) as peers, 0 as year, false as is_member, 0 as awakening_year
where false
{%- endif %}
{%- endmacro %}
