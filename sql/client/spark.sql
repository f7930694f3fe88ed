-- name: current_references
-- A snapshot can hold several versions of a work, and only the newest one's references count.
select lists.*
from cs_base.reference_lists as lists
anti join cs_derived.superseded_rows as superseded
    on superseded.source_id = lists.source_id and superseded.line = lists.lines[1];

-- name: last_year
select last_year from cs_derived.calendar;
