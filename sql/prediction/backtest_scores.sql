-- One row per task, and per task and band of ages at the cut: the forecasts against what happened,
-- and against no change or, for citations and h-index, a straight line.
{% set counts = ["citations", "h_index"] %}
with cases as (
    select *, len(list_filter($bands, lambda youngest: youngest <= from_age)) as band
    from backtest_cases
),

lists as (
    select
        task,
        band,
        min(from_age) as youngest,
        max(from_age) as oldest,
        count(percentile) as cases,
        count(*) - count(percentile) as not_forecast,
        avg(cast(model = 'simulation' as integer)) as share_simulated,
{% for name in counts %}
{% for column in [name, name ~ "_low", name ~ "_high", "actual_" ~ name, "line_" ~ name] %}
        list(cast({{ column }} as double)) filter ({{ name }} + line_{{ name }} + actual_{{ name }} is not null) as {{ column }}_list,
{% endfor %}
{% endfor %}
        list(actual) filter (percentile is not null) as actuals,
        list(percentile) filter (percentile is not null) as forecasts,
        list(low) filter (percentile is not null) as lows,
        list(high) filter (percentile is not null) as highs,
        list(current_percentile) filter (percentile is not null) as starts
    from cases
    group by grouping sets ((task), (task, band))
)

select
    task,
    band is null as is_total,
    youngest,
    oldest,
    cases,
    rmse(actuals, forecasts) as rmse,
    rmse(actuals, starts) as no_change_rmse,
    interval_coverage(actuals, lows, highs) as coverage,
    mae(lows, highs) as mean_width,
    not_forecast,
    list_max($cuts) as cut,
    list_max($cuts) + $horizon as year,
    $benchmark as benchmark,
    array_to_string($cuts, ', ') as cuts,
    share_simulated,
{% for name in counts %}
    rmse(actual_{{ name }}_list, {{ name }}_list) as {{ name }}_rmse,
    rmse(actual_{{ name }}_list, line_{{ name }}_list) as {{ name }}_line_rmse,
    interval_coverage(actual_{{ name }}_list, {{ name }}_low_list, {{ name }}_high_list) as {{ name }}_coverage{{ "," if not loop.last else "" }}
{% endfor %}
from lists
order by list_position(['paper', 'scholar', 'future'], task), band nulls first
