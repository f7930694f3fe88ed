{# Snapshots carry these, so they keep to what DuckDB 1.1 reads: no lambdas, and overloads in place of
   defaults. None calls another, since an analyst's macro could have that name. #}
{% macro polynomial(z, coefficients) -%}
{{ "(" * (coefficients | length - 1) }}{{ coefficients[0] }}e0
{%- for coefficient in coefficients[1:] %} * {{ z }} + {{ coefficient }}e0){% endfor %}
{%- endmacro %}
{# Hart's rational approximation (Computer Approximations, 1968). Past 40 the tail is 0 in a double. #}
{% macro phi(x) -%}
{% set z = "least(abs(" ~ x ~ "), 40e0)" -%}
case when not isnan({{ x }}) then abs(cast({{ x }} > 0 as integer) - exp(-0.5e0 * pow({{ z }}, 2))
    * {{ polynomial(z, [0.0352624965998911, 0.700383064443688, 6.37396220353165, 33.912866078383,
        112.079291497871, 221.213596169931, 220.206867912376]) }}
    / {{ polynomial(z, [0.0883883476483184, 1.75566716318264, 16.064177579207, 86.7807322029461,
        296.564248779674, 637.333633378831, 793.826512519948, 440.413735824752]) }}) end
{%- endmacro %}
{% macro impact(fitness, m) -%}
case when {{ m }} > 0 and isfinite({{ m }} * exp({{ fitness }})) then {{ m }} * (exp({{ fitness }}) - 1) end
{%- endmacro %}
{% macro curve(m) -%}
case when t >= 0 and longevity > 0 and {{ m }} > 0 then {{ m }} * (exp(fitness * case when t = 0 then 0 else
    {{ phi("((ln(t) - immediacy) / longevity)") }} end) - 1) end
{%- endmacro %}
-- The standard normal cumulative distribution.
{{ create }} phi(x) as
{{ phi("cast(x as double)") }};

-- The citation model's cumulative citations t years after publication. The end of age a is t = a - 0.5.
{{ create }} wsb_curve(t, fitness, immediacy, longevity) as
{{ curve(default_m) }},
(t, fitness, immediacy, longevity, m) as
{{ curve("m") }};

-- The citations that a paper of this fitness collects in all.
{{ create }} ultimate_impact(fitness) as
{{ impact("fitness", default_m) }},
(fitness, m) as
{{ impact("fitness", "m") }};

-- The h-index of a list of citation counts; NULL if any is NULL.
{{ create }} h_index(citations) as
case when list_count(citations) = len(citations) then
    cast(floor({{ h_index_of("citations") }}) as integer)
end;
