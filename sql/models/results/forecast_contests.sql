-- One row per benchmark, population and horizon: how the two models of S_P5 did on the past.
-- after: cs_results.forecast_starts
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as learned_from,
    cast(null as integer) as horizon,
    cast(null as double) as markov_error,
    cast(null as double) as simulation_error,
    cast(null as varchar) as model
where false
