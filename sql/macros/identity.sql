{# An id without what people and spreadsheets change: case, a resolver's prefix, leading zeros. #}
{% macro loose_id(id) -%}
regexp_replace(lower({{ id }}), '^((https?://)?((dx\.)?doi|openalex|orcid)\.org/|doi: ?)?0*', '')
{%- endmacro %}

{% macro doi_or_id(id) -%}
case when {{ id }} like '%10.%/%' then {{ loose_id(id) }} else {{ id }} end
{%- endmacro %}

{# A title or venue without markup, accents, case, punctuation or a vendor's retraction label.
   Spaces are left to `replace`, which takes them out several times as fast as a pattern does. #}
{% macro text_key(text) -%}
nullif(replace(regexp_replace(
    replace(lower(strip_accents({{ text }})), '&amp;', '&'),
    '^(the |retra\w+( article)?: )|\(retracted article.*|</?[a-z]+>|\band\b|[^\pL\pN ]', '', 'g'
), ' ', ''), '')
{%- endmacro %}

{# A person's name in any word order. #}
{% macro name_key(name) -%}
nullif(array_to_string(list_sort(regexp_extract_all(lower(strip_accents({{ name }})), '[\pL\pN]+')), ' '), '')
{%- endmacro %}

{# The words of some names, without their initials. #}
{% macro name_words(names) -%}
case
    when regexp_matches({{ names }}, '\pL{2,}') then regexp_extract_all(lower(strip_accents({{ names }})), '\pL{2,}')
end
{%- endmacro %}

{# One number for a row of a source. It takes no sorting, and does not depend on the order of loads. #}
{% macro row_key(source_id, line) -%}
({{ source_id }} * {{ 2 ** 32 }} + {{ line }})
{%- endmacro %}

{# A cell's value behind its source's priority, in five digits, so that one max picks the value that counts. #}
{% set ranked_value = "concat(10000 + priority, cells.value)" %}

{# One column for each loaded one, from the rows of paper_values or scholar_values. #}
{% macro pivoted(columns) %}
{% for name, type in columns.items() %}
    , try_cast(substr(max(case when cells.name = {{ name | literal }} then cells.ranked_value end), 6) as {{ type }})
        as {{ name | identifier }}
{% endfor %}
{% endmacro %}
