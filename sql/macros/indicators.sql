{# The columns of ranked indicators of papers, or of scholars, while none has been added. #}
{% macro no_ranks(entity) -%}
select
    '' as benchmark, '' as {{ entity }}_id, 0 as age, '' as indicator, 0e0 as value, 0e0 as percentile,
    cast(0 as bigint) as peers, 0 as year, false as is_member, 0 as awakening_year
where false
{%- endmacro %}
