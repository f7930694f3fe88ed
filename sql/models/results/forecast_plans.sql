-- One row per benchmark, task and horizon, with the reason if the benchmark's definition rules it out.
-- The Markov model is fitted only where `is_replayed`.
-- after: cs_results.forecast_starts
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as task,
    cast(null as varchar) as indicator,
    cast(null as integer) as horizon,
    cast(null as boolean) as is_requested,
    cast(null as boolean) as is_replayed,
    cast(null as varchar) as refusal
where false
