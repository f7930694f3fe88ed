-- name: allow_any_order
-- Keeping rows in the order of their making would hold many of them in memory.
set session preserve_insertion_order = false;

-- name: size
select
    (select count(*) from cs_derived.benchmark_keys)
    * greatest((select count(*) from cs_derived.kept_papers), (select count(*) from cs_derived.authored));

-- name: cuts
-- The value with which each part but the first begins.
select min({{ column }}) as cut
from (select {{ column }}, ntile($parts) over (order by {{ column }}) as part from {{ table }}) as numbered
where part > 1
group by part
order by cut;
