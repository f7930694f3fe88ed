-- One row: what every query asks first, apart from v1.corpus, whose counts take a scan.
-- stored: no
select
    last_year,
    exists (select 1 from cs_base.sources where path like 'simulated:%') as is_simulated
from cs_derived.calendar
