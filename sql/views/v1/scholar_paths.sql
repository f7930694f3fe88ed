-- One row per benchmark, scholar and year up to the longest horizon, for members and outsiders alike,
-- once `citesql forecast` has run. scholar_outlooks has only the horizons that were asked for.
with paths as (
    select
        whole.*,
        simulated.* exclude (benchmark, subject_id, horizon, percentile, low, high),
        case when is_chosen then simulated.percentile else whole.percentile end as chosen_percentile,
        case when is_chosen then simulated.low else whole.low end as chosen_low,
        case when is_chosen then simulated.high else whole.high end as chosen_high
    from cs_results.percentile_forecasts as whole
    left join cs_results.career_forecasts as simulated using (benchmark, subject_id, horizon)
    where task = 'scholar'
)

select
    benchmark,
    subject_id as scholar_id,  -- The scholar's id.
    paths.year,  -- The year that the forecast is for.
    paths.age,  -- The career age in that year, without further leave.
    chosen_percentile as percentile,  -- The expected S_P5, from 0 to 1, among the peers that there will be by then.
    chosen_low as low,  -- The lower end of its 80% interval.
    chosen_high as high,  -- The upper end of its 80% interval.
    -- What forecast it: simulation, markov, or baseline, which is markov without a percentile from two years before.
    case when is_chosen then 'simulation' else paths.model end as model,
    -- The expected S_P5 of only the papers published after the last year, if the career goes on as the members' did.
    future.percentile as future_percentile,
    future.low as future_low,  -- The lower end of its 80% interval.
    future.high as future_high,  -- The upper end of its 80% interval.
    horizon,  -- The years from the last year to that year.
    paths.current_percentile,  -- S_P5 in the last year.
    paths.recent_change,  -- Its change over the two years before.
    paths.is_member,  -- Whether the scholar belongs to the benchmark.
    -- Whose past the forecast of S_P5 follows: members or everyone.
    case when chosen_percentile is not null then paths.population end as learned_from,
    case when is_chosen then precedents else paths.subjects end as precedents,  -- The scholars whose past it was learned from.
    -- Why a forecast of S_P5, or else of future work, is NULL.
    case when chosen_percentile is null then paths.reason else future.reason end as reason,
    citations,  -- The median forecast of all their citations by then; NULL without yearly counts or precedents.
    citations_low,  -- The lower end of its 80% interval.
    citations_high,  -- The upper end of its 80% interval.
    h_index,  -- The median forecast of their h-index; NULL as for citations.
    h_index_low,  -- The lower end of its 80% interval.
    h_index_high,  -- The upper end of its 80% interval.
    {{ chance_above("0.5") }} as chance_above_median,  -- The chance, from 0 to 1, that S_P5 is then over 0.5.
    percentile_if_stopped,  -- S_P5 then, if they publish nothing more and their peers go on.
    percentile_if_steady,  -- S_P5 then, if their score keeps growing as in the last three years.
    paths.is_requested  -- Whether the horizon was asked for. Only those have a forecast of future work.
from paths
left join (select * from cs_results.percentile_forecasts where task = 'future') as future
    using (benchmark, subject_id, horizon)
