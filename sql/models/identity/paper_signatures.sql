-- One row per paper id and source, with what identifies it. Empty unless an export is loaded: the
-- ids of plain tables need no matching. Nor does an id of which nothing is known but its year.
-- stored: no
with records as (
    select source_id, paper_id, year, locator, byline, sources.provider, sources.is_export
    from cs_base.paper_rows
    join cs_derived.paper_sources as sources using (source_id)
    anti join cs_derived.superseded_rows using (source_id, line)
    where exists (select 1 from cs_derived.paper_sources where is_export)
),

cells as (
    select
        source_id,
        id as paper_id,
        min(case when name = 'doi' then value end) as doi,
        min(case when name = 'title' then value end) as title,
        min(case when name = 'venue' then value end) as venue
    from cs_derived.paper_attributes
    anti join cs_derived.superseded_rows using (source_id, line)
    where
        name in ('doi', 'title', 'venue')
        and exists (select 1 from cs_derived.paper_sources where is_export)
    group by source_id, id
),

described as (
    select paper_id from cells
    union all
    select paper_id from records where is_export or paper_id like '%10.%'
)

select records.*, cells.doi, cells.title, cells.venue
from records
semi join described using (paper_id)
left join cells using (source_id, paper_id)
