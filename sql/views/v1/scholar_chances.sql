-- One row per row of scholar_paths that was simulated, and percentile from 0.01 to 0.99: the chance
-- of standing above it. Ask for one scholar or one percentile, since there are many rows.
select
    benchmark,
    scholar_id,
    year,  -- The year that the forecast is for.
    age,  -- The career age in that year, without further leave.
    horizon,  -- The years from the last year to that year.
    above,  -- A percentile, in steps of 0.01.
    {{ chance_above("above") }} as chance  -- The chance, from 0 to 1, that S_P5 is then higher.
from v1.scholar_paths
cross join (select unnest(generate_series(1, 99)) / 100 as above) as percentiles
where quantiles is not null
