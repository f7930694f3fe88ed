-- name: first_disagreement
-- `disputed` is one of the queries in sql/checks.
with places as (
    select subject, name, min({{ row_key("source_id", "line") }}) as place
    from disputed
    group by subject, name
),

first_subject as (
    select subject, name, (select count(*) from places) as subjects
    from places
    order by place, name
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

-- name: first_question
-- `disputed` is one of the queries in sql/checks/questions.
select path, sheet, question
from disputed
join cs_base.sources using (source_id)
order by path, question
limit 1;
