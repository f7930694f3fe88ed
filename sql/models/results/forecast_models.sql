-- One row per benchmark, task, horizon, population, model, band of ages and tier of percentiles: the
-- band's coefficients and the tier's margins.
-- after: cs_results.forecast_starts
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as task,
    cast(null as integer) as horizon,
    cast(null as varchar) as learned_from,
    cast(null as varchar) as model,
    cast(null as tinyint) as band,
    cast(null as integer) as youngest,
    cast(null as integer) as oldest,
    cast(null as integer) as subjects,
    cast(null as double) as intercept,
    cast(null as double) as level,
    cast(null as double) as change,
    cast(null as tinyint) as tier,
    cast(null as double) as lowest,
    cast(null as double) as highest,
    cast(null as double) as below,
    cast(null as double) as above
where false
