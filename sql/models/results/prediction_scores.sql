-- One row per fit that `citesql study prediction` has made since the data last changed.
-- A rebuild empties it, and study_results.py puts back the rows that still hold.
-- after: cs_derived.percentile_series, v1.scholar_future_percentiles, cs_derived.authored
select
    cast(null as varchar) as benchmark,
    cast(null as integer) as years,
    cast(null as integer) as seed,
    cast(null as varchar) as task,
    cast(null as integer) as from_age,
    cast(null as integer) as age,
    cast(null as varchar) as model,
    cast(null as boolean) as is_tuned,
    cast(null as integer) as trials,
    cast(null as integer) as cases,
    cast(null as integer) as test_cases,
    cast(null as double) as r_squared,
    cast(null as double) as change_r_squared,
    cast(null as double) as rmse,
    cast(null as double) as root_median_squared_error,
    cast(null as double) as mae,
    cast(null as varchar) as settings
where false
