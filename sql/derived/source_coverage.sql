-- One row per source of citations, with the years it covers. `first_year` is 0 for a source that
-- covers its papers from the start. `through` may pass the last year, which cuts it later.
with abrupt_start as (
    select case when arg_min(starts_busy, (starts, not starts_busy)) then min(starts) end as year
    from cs_derived.source_spans
    where source_id <> 0
)

select
    spans.source_id,
    spans.reach,
    case
        when spans.has_year_columns then spans.starts
        when spans.source_id = 0 then 0
        else coalesce(abrupt_start.year, 0)
    end as first_year,
    case
        when spans.has_year_columns and spans.reach > spans.ends then spans.ends
        -- An older file's own last year is as partial as the newest file's.
        when
            spans.reach < calendar.export_year
            and not (calendar.is_stated and spans.reach >= calendar.last_year)
            then spans.reach - 1
        when spans.has_year_columns or spans.ends_busy then spans.reach
        else greatest(spans.reach, calendar.last_year)
    end as through
from cs_derived.source_spans as spans
cross join cs_derived.calendar
cross join abrupt_start
