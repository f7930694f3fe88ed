-- One row per source and year in which it has rows. All references together are source 0.
-- A year `is_stray` if the source stopped suddenly before it, with no sudden start after that stop.
with years as (
    select
        source_id,
        year,
        cast(sum(citations) as bigint) as citations,
        cast(sum(papers) as bigint) as papers,
        min(published) as oldest_paper
    from cs_derived.cited_cohorts
    group by source_id, year
),

edges as (
    select
        years.*,
        starts.year is not null as starts_suddenly,
        stops.year is not null as stops_suddenly
    from years
    left join (select * from cs_derived.silences where side = 'before') as starts using (source_id, year)
    left join (select * from cs_derived.silences where side = 'after') as stops using (source_id, year)
)

select
    edges.*,
    coalesce(
        year > max(case when stops_suddenly then year end) over whole
        and coalesce(max(case when starts_suddenly then year end) over whole, 0)
        <= max(case when stops_suddenly then year end) over whole,
        false
    ) and source_id not in (select source_id from cs_base.sources where last_year is not null) as is_stray
from edges
window whole as (partition by source_id)
