-- One row per loaded row of a paper, with what a person would know the paper by. Only corrections
-- read this.
-- stored: no
with cells as (
    select
        source_id,
        line,
        id as paper_id,
        min(case when name = 'doi' then value end) as doi,
        min(case when name = 'title' then value end) as title,
        min(case when name = 'venue' then value end) as venue
    from cs_derived.paper_attributes
    where name in ('doi', 'title', 'venue')
    group by source_id, line, id
)

select
    coalesce(paper_merges.paper_id, listed.paper_id) as paper_id,
    listed.paper_id as listed_id,
    sources.priority,
    listed.year,
    listed.locator,
    coalesce(cells.doi, nullif(regexp_extract(lower(listed.paper_id), '10\.[0-9]{4,}/.+'), '')) as doi,
    cells.title,
    cells.venue
from cs_base.paper_rows as listed
join cs_derived.paper_sources as sources using (source_id)
left join cells using (source_id, line, paper_id)
anti join cs_derived.superseded_rows using (source_id, line)
left join cs_derived.paper_merges on paper_merges.alias = listed.paper_id
