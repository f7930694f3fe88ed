-- Two rows that give one paper different years.
with disputed as (
    select paper_id from cs_derived.paper_keys where years_differ
)

select 'paper ' || paper_id as subject, 'year' as name, source_id, line, cast(year as varchar) as value
from cs_base.paper_rows
semi join disputed using (paper_id)
where year is not null
