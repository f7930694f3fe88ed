-- One row per row of scholar_paths that was simulated, and percentile from 0.01 to 0.99: the chance
-- of standing above it. Ask for one scholar or one percentile, since there are many rows.
select
    benchmark,
    subject_id as scholar_id,  -- The scholar's id.
    starts.year + horizon as year,  -- The year that the forecast is for.
    starts.age + horizon as age,  -- The career age in that year, without further leave.
    horizon,  -- The years from the last year to that year.
    above,  -- A percentile, in steps of 0.01.
    {{ chance_above("above") }} as chance  -- The chance, from 0 to 1, that S_P5 is then higher.
from cs_results.career_forecasts
join (select benchmark, subject_id, year, age from cs_results.forecast_starts where indicator = 'scholar') as starts
    using (benchmark, subject_id)
cross join (select unnest(generate_series(1, 99)) / 100 as above) as percentiles
