-- One row per candidate for matching and source, with what identifies the paper there.
-- stored: no
with records as (
    select source_id, paper_id, year, locator, byline, sources.provider, sources.is_export
    from cs_base.paper_rows
    join cs_derived.paper_sources as sources using (source_id)
    semi join cs_derived.match_candidates using (paper_id)
    anti join cs_derived.superseded_rows using (source_id, line)
),

cells as (
    select
        source_id,
        id as paper_id,
        min(case when name = 'doi' then value end) as doi,
        min(case when name = 'title' then value end) as title,
        min(case when name = 'venue' then value end) as venue
    from cs_derived.paper_attributes as attributes
    semi join cs_derived.match_candidates as candidates on candidates.paper_id = attributes.id
    anti join cs_derived.superseded_rows using (source_id, line)
    where name in ('doi', 'title', 'venue')
    group by source_id, id
)

select records.*, cells.doi, cells.title, cells.venue
from records
left join cells using (source_id, paper_id)
