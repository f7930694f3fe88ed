-- One row per benchmark, task and horizon that was asked for, with the reason if the benchmark's
-- definition rules it out.
-- after: cs_results.forecast_starts
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as task,
    cast(null as varchar) as indicator,
    cast(null as integer) as horizon,
    cast(null as varchar) as refusal
where false
