-- name: first_disagreement
-- `disputed` is one of the queries in sql/checks.
with first_subject as (
    select subject, name, count(*) over () as subjects
    from disputed
    group by subject, name
    order by min((source_id, line)), name
    limit 1
)

select subject, name, subjects, sources.path, sources.sheet, sources.layout, line, value
from disputed
join first_subject using (subject, name)
join cs_base.sources using (source_id)
qualify row_number() over (partition by value order by loaded_at, path, line) = 1
order by loaded_at, path, line
limit 2;

-- name: largest_total
select path, sheet, line, paper_id, total
from cs_base.histories
join cs_base.sources using (source_id)
where total > $limit
limit 1;
