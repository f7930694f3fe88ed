-- One row per history of a known paper. `is_only_copy` marks those that need no merging.
-- `cited_early` is the year of a first citation that is over two years before publication.
-- Adding `year_offset` makes a year of an age, for counts that are given by age.
with copies as (
    select
        histories.source_id,
        histories.line,
        papers.paper_key,
        papers.year as published,
        histories.total,
        cast(len(histories.years) as integer) as entries,
        histories.repeats_a_year,
        histories.first_cited,
        case when sources.layout = 'citations by age' then papers.year - 1 else 0 end as year_offset
    from cs_base.histories
    join cs_derived.paper_id_lookup as papers on papers.name = histories.paper_id
    join cs_derived.paper_sources as sources using (source_id)
    anti join (select * from cs_derived.unbalanced_totals where is_set_aside and is_export) as records
        using (source_id, line)
    anti join (select * from cs_derived.unbalanced_totals where is_set_aside and not is_export) as tabled
        on tabled.paper_key = papers.paper_key and not sources.is_export
    where papers.year is not null or sources.layout <> 'citations by age'
),

shared as (
    select paper_key from copies group by paper_key having count(*) > 1
)

select
    copies.source_id,
    copies.line,
    copies.paper_key,
    copies.published,
    copies.total,
    copies.entries,
    cast(copies.year_offset as smallint) as year_offset,
    case when first_cited + year_offset < published - 2 then first_cited + year_offset end as cited_early,
    shared.paper_key is null and not copies.repeats_a_year and year_offset = 0 as is_only_copy
from copies
left join shared using (paper_key)
