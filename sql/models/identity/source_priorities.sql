-- One row per source, with its priority where sources disagree on a year, title or name: the user's own
-- tables come first, then the newer export.
select
    source_id,
    is_export,
    cast(case when is_export then coalesce(export_year, last_year, 0) else 9999 end as integer)
        as priority
from cs_base.sources
