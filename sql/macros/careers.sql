{# One year, or a range of years such as 2015-2016. #}
{% set spell_of_leave = "(?:1[5-9]|20)[0-9]{2}(?: *(?:-|–|to) *(?:1[5-9]|20)[0-9]{2})?" %}

{# The year in a column of any type, such as a year or a date of hire. #}
{% macro year_in(column) -%}
try_cast(regexp_extract(cast({{ column }} as varchar), '(^|[^0-9])((1[5-9]|20)[0-9]{2})([^0-9]|$)', 2) as integer)
{%- endmacro %}
