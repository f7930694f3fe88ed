-- Parts of definitions that only some options need. markers.py leaves them out otherwise, so that
-- an option costs nothing until it is used.

-- name: paper_groups
union all
select $benchmark_key, paper_key, group_id_of(cells), group_label_of(cells)
from (select paper_key, [$cells] as cells from cs_derived.paper_details as loaded) as papers

-- name: scholar_groups
union all
select $benchmark_key, scholar_key, group_id_of(cells), group_label_of(cells)
from (
    select scholar_key, [$cells] as cells
    from cs_derived.scholar_details as loaded
    join cs_derived.career_spans as spans using (scholar_key)
) as scholars

-- name: summed_parts
union all
select benchmark_key, scholar_key, year, papers, is_covered, known, total from cs_derived.summed_parts

-- name: median_parts
union all
select benchmark_key, scholar_key, year, median(cast(score as double))
from cs_derived.contributions
where benchmark in ($benchmarks)
group by benchmark_key, scholar_key, year

-- name: median_of_cohorts
, median(case when periods.benchmark in ($benchmarks) then cast(cohorts.score as double) end)

-- name: group_cell
-- The same text whichever type the column has, since another database may have inferred another.
case
    when lower(cast($cell as varchar)) in ('true', 'yes', 'y') then 'true'
    when lower(cast($cell as varchar)) in ('false', 'no', 'n') then 'false'
    else regexp_replace(cast($cell as varchar), '^(-?[0-9]+)\.0+$$', '\1')
end
