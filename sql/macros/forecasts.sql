{# The chance that S_P5 ends up over a percentile, read off a straight line between the two
   `quantiles` on either side of it. Their shares are SHARES in udfs/career_intervals.py. #}
{% macro chance_above(percentile) -%}
{% set shares = [0, 0.025, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.975, 1] -%}
round(cast(case
    when {{ percentile }} < quantiles[1] then 1
{% for share in shares[:-1] %}
{% set start, end = "quantiles[%d]" % loop.index, "quantiles[%d]" % (loop.index + 1) %}
    when {{ percentile }} < {{ end }}
        then 1 - {{ share }} - ({{ shares[loop.index] }} - {{ share }}) * ({{ percentile }} - {{ start }}) / ({{ end }} - {{ start }})
{% endfor %}
    when quantiles is not null then 0
end as double), 3)
{%- endmacro %}
