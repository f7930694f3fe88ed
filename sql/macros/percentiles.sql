{# Formulas on a value's place among its peers: how many are `below` it and `level` with it.
   They are written out in each view, since a DuckDB macro in a view fails in some clients. #}

{# The percentile, as v1.paper_ranks and v1.scholar_ranks spell it out. #}
{% macro mid_rank(value, below, level, peers) -%}
case
    when uncited = 'zero' and {{ value }} = 0 and {{ peers }} > 0 then 0
    else ({{ below }} + {{ level }} / 2) / nullif({{ peers }}, 0)
end
{%- endmacro %}

{# Each row of `entries` with its percentile: the tally, the window and the formula of the ranking, for
   a further indicator. Outsiders' values are in the tally with a count of 0. #}
{% macro with_percentiles(entries) -%}
select {{ entries }}.*, percentile, peers
from {{ entries }}
join (
    select
        benchmark, indicator, group_id, age, value, peers,
        {{ mid_rank("value", "below", "level", "peers") | indent(8) }} as percentile
    from (
        select
            *,
            cast(sum(level) over (same_age order by value) as bigint) - level as below,
            cast(sum(level) over same_age as bigint) as peers
        from (
            select benchmark, uncited, indicator, group_id, age, value, count(case when is_member then 1 end) as level
            from {{ entries }}
            group by benchmark, uncited, indicator, group_id, age, value
        ) as tallies
        window same_age as (partition by benchmark, indicator, group_id, age)
    ) as counted
) as ranks using (benchmark, indicator, group_id, age, value)
{%- endmacro %}

{# Those who are level at the threshold share the places that are left. #}
{% macro top_share(percent, below, level, peers) -%}
{% set above = "(" ~ peers ~ " - " ~ below ~ " - " ~ level ~ ")" -%}
case
    when {{ peers }} = 0 then null
    when 100 * {{ above }} >= {{ percent }} * {{ peers }} then 0
    when 100 * ({{ peers }} - {{ below }}) <= {{ percent }} * {{ peers }} then 1
    else ({{ percent }} * {{ peers }} - 100 * {{ above }}) / (100 * {{ level }})
end
{%- endmacro %}

{# The 95% Wilson interval. 1.96 is the normal quantile, and 3.84 is its square. #}
{% macro wilson_low(share, peers) -%}
(
    2 * {{ peers }} * {{ share }} + 3.8414588206941254e0
    - 1.959963984540054e0 * sqrt(3.8414588206941254e0 + 4 * {{ peers }} * {{ share }} * (1 - {{ share }}))
) / (2 * ({{ peers }} + 3.8414588206941254e0))
{%- endmacro %}

{% macro wilson_high(share, peers) -%}
1 - {{ wilson_low("(1 - " ~ share ~ ")", peers) }}
{%- endmacro %}

{# A career's score, from the sum and the median of its papers' parts in units of 1e-17. #}
{% macro score_of(total, middle, papers) -%}
round(
    case
        when {{ papers }} = 0 then 0
        when aggregate = 'sum' then cast({{ total }} as double)
        when aggregate = 'mean' then cast({{ total }} as double) / {{ papers }}
        else {{ middle }}
    end / 1e17,
    9
)
{%- endmacro %}

{# What scholars are ranked by. #}
{% set indicators = ["p5_score", "citations", "h_index"] %}
