-- One row per benchmark, task and horizon, with the reason if the benchmark rules it out. Careers are
-- simulated for the years in between too, so that any career age can be looked up.
select
    benchmark,
    task,
    indicator,
    horizon,
    list_contains($horizons, horizon) as is_requested,
    is_requested and not is_estimated as is_replayed,
    case
        when imported_from is not null then 'an imported benchmark has no past to replay'
        when is_estimated and task <> 'scholar' then 'ranks of papers and of later work cannot be replayed from totals'
        when hindsight and indicator = 'scholar' then 'scores in hindsight already use later citations'
    end as refusal
from v1.benchmarks
cross join (select unnest($tasks) as task, unnest($indicators) as indicator) as tasks
cross join (select unnest(generate_series(1, list_max($horizons))) as horizon) as horizons
where list_contains($benchmarks, benchmark) and (is_requested or task = 'scholar')
