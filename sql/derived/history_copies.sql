-- One row per history of a known paper. `is_only_copy` marks those that need no merging.
-- `cited_early` is the year of a first citation that is over two years before publication.
with copies as (
    select
        histories.source_id,
        histories.line,
        papers.paper_key,
        papers.year as published,
        histories.repeats_a_year,
        case when histories.first_cited < papers.year - 2 then histories.first_cited end as cited_early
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
    copies.cited_early,
    shared.paper_key is null and not copies.repeats_a_year as is_only_copy
from copies
left join shared using (paper_key)
