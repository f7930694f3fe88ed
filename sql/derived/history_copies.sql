-- One row per history of a known paper. `is_only_copy` marks those that need no merging.
with copies as (
    select
        histories.source_id,
        histories.line,
        papers.paper_key,
        papers.year as published,
        histories.repeats_a_year
    from cs_base.histories
    join cs_derived.paper_names as papers on papers.name = histories.paper_id
),

shared as (
    select paper_key from copies group by paper_key having count(*) > 1
)

select
    copies.source_id,
    copies.line,
    copies.paper_key,
    copies.published,
    shared.paper_key is null and not copies.repeats_a_year as is_only_copy
from copies
left join shared using (paper_key)
