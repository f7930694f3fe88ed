-- Two rows that give one paper different years.
with listings as (
    select coalesce(paper_merges.paper_id, listed.paper_id) as paper_id, source_id, line, listed.year
    from cs_base.paper_rows as listed
    join cs_derived.paper_sources as sources using (source_id)
    left join cs_derived.paper_merges on paper_merges.alias = listed.paper_id
    where listed.year is not null and not sources.is_export
)

select 'paper ' || paper_id as subject, 'year' as name, source_id, line, cast(year as varchar) as value
from listings
semi join (select paper_id from cs_derived.listed_papers where years_differ) as disputed
    using (paper_id)
