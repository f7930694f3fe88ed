-- One row per paper, with the integer that stands for it in the other derived tables: the place
-- of its first row. `minor_kind` is set for what is set aside by default, such as an erratum. `year`
-- is the user's correction, else `listed_year`.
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
    join cs_derived.paper_sources as sources using (source_id)
    left join cs_derived.paper_merges on paper_merges.alias = listed.paper_id
    anti join cs_derived.superseded_rows using (source_id, line)
),

papers as (
    select
        min({{ row_key("source_id", "line") }}) as paper_key,
        paper_id,
        arg_max(year, priority * 10000 - year) as listed_year,
        min(case when not is_export then year end)
        <> max(case when not is_export then year end) as years_differ,
        min(source_id) as source_id,
        bool_and(is_export) as is_export,
        min(minor_kind) as readers_kind
    from listings
    group by paper_id
),

corrected as (
    select
        paper_id,
        max(year) as year,
        bool_or(action = 'exclude') as is_excluded,
        bool_or(action = 'include') as is_included
    from cs_derived.correction_matches
    where is_in_force and is_paper_found and scholar_id is null
    group by paper_id
),

judged as (
    select
        papers.*,
        coalesce(corrected.year, papers.listed_year) as year,
        coalesce(corrected.is_excluded, false) as is_excluded,
        case
            when corrected.is_included then null
            when exists (select 1 from cs_base.settings where name = 'all_types' and value = 'true') then null
            -- A database's type does not overrule the user's own list of papers.
            when papers.is_export then coalesce(papers.readers_kind, minor.vendors_kind, minor.kind)
            else minor.kind
        end as minor_kind
    from papers
    left join corrected using (paper_id)
    left join cs_derived.minor_works as minor using (paper_id)
)

select
    paper_key,
    paper_id,
    year,
    listed_year,
    years_differ,
    source_id,
    is_export,
    minor_kind,
    minor_kind is null and not is_excluded as is_kept
from judged
