-- One row: the last year and whether the data is simulated, which every query asks first. v1.corpus has
-- these too, but its counts take a scan.
-- stored: no
select
    last_year,
    exists (select 1 from cs_base.sources where path like 'simulated:%') as is_simulated  -- noqa: LT01, LT06
from cs_derived.calendar
