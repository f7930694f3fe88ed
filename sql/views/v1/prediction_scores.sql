-- One row per fit that `citesql study prediction` has made since the data or benchmarks last changed.
select
    task,  -- What is predicted: paper (P_c), scholar (S_P5) or future (S_P5 of later work).
    from_age,  -- The age predicted from.
    age,  -- The age predicted.
    model,  -- The model.
    r_squared,  -- The share of the later percentile's variance that is explained, on the test cases.
    rmse,  -- The root mean squared error on the test cases.
    root_median_squared_error,  -- The root median squared error on the test cases.
    mae,  -- The mean absolute error on the test cases.
    case when test_cases > 0 then 'fitted' else 'too few cases' end as status,  -- Either fitted or too few cases.
    cases,  -- The size of the cohort.
    test_cases,  -- The cases held out for testing.
    change_r_squared,  -- As r_squared, for the change since from_age.
    benchmark,
    years,  -- The years of history that everyone in the cohort has.
    seed,  -- The seed of the split.
    is_tuned,  -- Whether the settings were searched for.
    trials,  -- The length of the Bayesian search; 0 without one.
    settings  -- A simple model's coefficients, or another's settings, as JSON.
from cs_results.prediction_scores
