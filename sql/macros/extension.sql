{# The h-index of n counts is the median of those and the numbers 0 to n. This needs no UDF or lambda. #}
{% macro h_index_of(counts) -%}
list_aggregate(list_concat({{ counts }}, range(len({{ counts }}) + 1)), 'quantile_disc', 0.5)
{%- endmacro %}

{# A cell of a user's table as an integer, or an error that names `what` it is. #}
{% macro whole_number(cell, least, most, what) -%}
case
    when try_cast({{ cell }} as double) between {{ least }} and {{ most }}
        and try_cast({{ cell }} as double) = try_cast({{ cell }} as integer) then try_cast({{ cell }} as integer)
    else error(concat(
        {{ what }}, ' must be a whole number from {{ least }} to {{ most }}, not ',
        coalesce(cast({{ cell }} as varchar), 'NULL'), '.'
    ))
end
{%- endmacro %}

{# True, unless the connection has a setting under which the ranking's SQL would mean something else. #}
{% macro has_usual_settings() -%}
case
    when current_setting('integer_division') then error('Run `set integer_division = false` before ranking.')
    when lower(current_setting('default_order')) like 'desc%'
        then error('Run `set default_order = ''asc''` before ranking.')
    when lower(current_setting('default_null_order')) like 'nulls_first%'
        or lower(current_setting('default_null_order')) = 'sqlite'
        then error('Run `set default_null_order = ''nulls_last''` before ranking.')
    else true
end
{%- endmacro %}
