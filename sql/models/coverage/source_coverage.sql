-- One row per source of citations, with the years it covers. `first_year` is 0 for a source that covers
-- its papers from the start. `through` may be after the last year; later models cut it there.
with abrupt_start as (
    select case when arg_min(starts_suddenly, (starts, not starts_suddenly)) then min(starts) end as year
    from cs_derived.source_spans
    where source_id <> 0 and not is_export
),

snapshot as (
    select max(export_year) as year from cs_base.sources where layout = 'OpenAlex references'
)

select
    spans.source_id,
    spans.is_export,
    spans.reach,
    case
        when spans.states_its_years then spans.starts
        when spans.is_sequel then coalesce(abrupt_start.year, 0)
        when spans.starts_suddenly then spans.starts
        when spans.source_id = 0 then 0
        else coalesce(abrupt_start.year, 0)
    end as first_year,
    case
        -- The year in which an older file was made is partial too, so it is dropped. An export's last
        -- column may be the year after it was made or, if the user chose the years, any year before.
        when spans.is_export and spans.reach < calendar.export_year then least(
            spans.ends,
            coalesce(spans.export_year, greatest(spans.last_reached, spans.ends - 1)) - 1
        )
        when spans.states_its_years and spans.reach > spans.ends then spans.ends
        when spans.source_id = 0 and spans.reach < snapshot.year then spans.reach
        when
            spans.reach < calendar.export_year
            and not (calendar.is_stated and spans.reach >= calendar.last_year)
            then spans.reach - 1
        when spans.states_its_years or spans.stops_suddenly then spans.reach
        else greatest(spans.reach, calendar.last_year)
    end as through
from cs_derived.source_spans as spans
cross join cs_derived.calendar
cross join abrupt_start
cross join snapshot
