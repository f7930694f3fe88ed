-- One row for all the young members, and one per quarter of S_P5 at the cut. The standings and
-- forecasts are means over those on the roster.
with cases as (
    select *, least(floor(level * 4), 3) / 4 as quarter, cast(later_papers = 0 as integer) as has_stopped
    from followed_careers
    where is_member and age between $youngest and $oldest and level + actual + later_papers is not null
),

means as (
    select
        quarter,
        count(*) as scholars,
        avg(has_stopped) as stopped,
        count(*) filter (is_on_roster) as on_roster,
        avg(has_stopped) filter (is_on_roster) as roster_stopped,
{% for column in ["level", "actual", "forecast", "roster_forecast"] %}
        round(avg({{ column }}) filter (is_on_roster and forecast + roster_forecast is not null), 6)
            as mean_{{ column }}{{ "," if not loop.last else "" }}
{% endfor %}
    from cases
    group by rollup (quarter)
)

select
    quarter is null as is_total,
    coalesce(quarter, 0) as lowest,
    coalesce(quarter + 0.25, 1) as highest,
    scholars,
    stopped,
    {{ wilson_low("stopped", "scholars") }} as stopped_low,
    {{ wilson_high("stopped", "scholars") }} as stopped_high,
    on_roster,
    roster_stopped,
    mean_level as early_percentile,
    mean_actual as later_percentile,
    mean_forecast as forecast,
    mean_roster_forecast as roster_forecast,
    round(mean_roster_forecast - mean_actual, 6) as overstated_by,
    $benchmark as benchmark
from means
where scholars > 0
order by quarter nulls first
