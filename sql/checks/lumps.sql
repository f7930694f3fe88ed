-- Two rows that give one paper different totals for the same earlier years.
select
    concat('paper ', histories.paper_id) as subject,
    concat('<', sources.first_year) as name,
    source_id,
    line,
    cast(lump as varchar) as value
from cs_base.histories
join cs_derived.history_copies as copies using (source_id, line)
join cs_derived.paper_sources as sources using (source_id)
where not copies.is_only_copy and not sources.is_export and lump is not null
window same_years as (partition by copies.paper_key, sources.first_year)
qualify min(lump) over same_years <> max(lump) over same_years
