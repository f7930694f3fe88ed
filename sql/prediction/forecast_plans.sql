-- One row per benchmark, task and horizon, with the reason if the benchmark rules it out.
select
    benchmark,
    task,
    indicator,
    horizon,
    case
        when imported_from is not null then 'an imported benchmark has no past to replay'
        when is_estimated then 'standings from totals have no past to replay'
        when hindsight and indicator = 'scholar' then 'scores in hindsight already use later citations'
    end as refusal
from v1.benchmarks
cross join (select unnest($tasks) as task, unnest($indicators) as indicator) as tasks
cross join (select unnest($horizons) as horizon) as horizons
where list_contains($benchmarks, benchmark)
