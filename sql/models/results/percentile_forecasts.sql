-- One row per benchmark, task, subject and horizon: the Markov model's forecast, or why it has none.
-- stored: no
with predicted as (
    select
        requests.*,
        models.subjects,
        models.below,
        models.above,
        requests.level + models.intercept + models.level * requests.level
        + models.change * coalesce(requests.change, 0) as unbounded,
        case when unbounded < 0 then 0 when unbounded > 1 then 1 else unbounded end as percentile
    from cs_results.forecast_requests as requests
    left join cs_results.forecast_models as models
        using (benchmark, task, horizon, learned_from, model, band, tier)
)

select
    benchmark,
    task,
    subject_id,
    is_member,
    horizon,
    is_requested,
    learned_from as population,
    year + horizon as year,
    age + horizon as age,
    level as current_percentile,
    change as recent_change,
    percentile,
    case when percentile < below then 0 else percentile - below end as low,
    case when percentile + above > 1 then 1 else percentile + above end as high,
    case when percentile is not null then model end as model,
    case when percentile is not null then population end as learned_from,
    subjects,
    case
        when refusal is not null then refusal
        when level is null then 'the percentile in the last year is unknown'
        when percentile is null then 'too few of about that age have been followed for that long'
    end as reason
from predicted
