-- One row per paper, with the integer that stands for it in the other derived tables: the place
-- of its first row.
select
    min(source_id * 4294967296 + line) as paper_key,
    paper_id,
    min(year) as year,
    min(year) <> max(year) as years_differ,
    min(source_id) as source_id
from cs_base.paper_rows
group by paper_id
