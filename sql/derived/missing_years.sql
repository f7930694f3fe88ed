-- One row per stretch of years that the tables of counts skip although the years on both sides
-- are busy: a file or a column is missing, so those years are unknown.
with years as (
    select year, bool_or(is_busy) as is_busy
    from cs_derived.yearly_totals
    join cs_base.sources using (source_id)
    where not sources.is_export
    group by year
),

neighbours as (
    select
        year + 1 as first_year,
        lead(year) over (order by year) - 1 as last_year,
        is_busy and lead(is_busy) over (order by year) as are_busy
    from years
)

select first_year, last_year
from neighbours
where
    are_busy
    and first_year <= last_year
    and not exists (
        select 1
        from cs_derived.source_spans as spans
        where spans.states_its_years and not spans.is_export and spans.starts = neighbours.last_year + 1
    )
