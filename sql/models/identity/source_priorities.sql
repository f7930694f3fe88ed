-- One row per source, with whose word on a year, title or name counts for more: the user's own
-- tables, then the newer export.
select
    source_id,
    is_export,
    cast(case when is_export then coalesce(export_year, last_year, 0) else 9999 end as integer)
        as priority
from cs_base.sources
