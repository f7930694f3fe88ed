-- One row per paper, with the integer that stands for it in the other derived tables: the place
-- of its first row. `minor_kind` is set for what is not ranked, such as an erratum.
with listings as (
    select
        source_id,
        line,
        coalesce(paper_merges.paper_id, listed.paper_id) as paper_id,
        listed.year,
        listed.minor_kind,
        sources.is_export,
        sources.priority
    from cs_base.paper_rows as listed
    join cs_derived.source_priorities as sources using (source_id)
    left join cs_derived.paper_merges on paper_merges.alias = listed.paper_id
    anti join cs_derived.superseded_rows using (source_id, line)
)

select
    min({{ row_key("source_id", "line") }}) as paper_key,
    paper_id,
    arg_max(year, priority * 10000 - year) as year,
    min(case when not is_export then year end)
    <> max(case when not is_export then year end) as years_differ,
    min(source_id) as source_id,
    bool_and(is_export) as is_export,
    case
        when bool_and(is_export) and not exists (
            select 1 from cs_base.settings where name = 'all_types' and value = 'true'
        ) then min(minor_kind)
    end as minor_kind
from listings
group by paper_id
