-- One row per fit of the prediction study, scored on its test cases.
with changes as (
    select
        *,
        list_transform(generate_series(1, len(actual)), lambda place: actual[place] - start[place])
            as actual_change,
        list_transform(generate_series(1, len(predicted)), lambda place: predicted[place] - start[place])
            as predicted_change
    from outcomes
)

select
    benchmark,
    years,
    seed,
    task,
    from_age,
    age,
    model,
    is_tuned,
    trials,
    cases,
    len(actual) as test_cases,
    round(r_squared(actual, predicted), 8) as r_squared,
    round(r_squared(actual_change, predicted_change), 8) as change_r_squared,
    round(rmse(actual, predicted), 8) as rmse,
    round(root_median_squared_error(actual, predicted), 8) as root_median_squared_error,
    round(mae(actual, predicted), 8) as mae,
    nullif(settings, '{}') as settings
from changes
