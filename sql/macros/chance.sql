{# The logarithm of the number of ways to choose k of n. #}
{% macro log_choose(n, k) -%}
(lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma(greatest({{ n }} - ({{ k }}), 0) + 1))
{%- endmacro %}

{# Whether the chance is under one in a million that all `cited` cells lie among those `beside`
   some `silent` ones, and none among the silent. #}
{% macro is_beyond_chance(cited, beside, silent) -%}
{{ log_choose(beside, cited) }} - {{ log_choose(beside ~ " + " ~ silent, cited) }} < ln(1e-6)
{%- endmacro %}
