-- One row per paper, with the integer that stands for it in the other derived tables.
select
    cast(row_number() over () as integer) as paper_key,
    paper_id,
    min(year) as year,
    min(year) <> max(year) as years_differ,
    min(source_id) as source_id
from cs_base.paper_rows
group by paper_id
