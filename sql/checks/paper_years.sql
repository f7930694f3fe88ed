-- Two rows that give one paper different years.
select
    'paper ' || paper_id as subject,
    'year' as name,
    source_id,
    line,
    cast(year as varchar) as value
from cs_base.paper_rows
join cs_base.sources using (source_id)
semi join (select paper_id from cs_derived.listed_papers where years_differ) as disputed
    using (paper_id)
where year is not null and not sources.is_export
