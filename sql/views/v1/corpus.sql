-- One row: the size of the data and the last year that is ranked.
select
    calendar.last_year,  -- The last complete year. Later data is kept but not ranked.
    calendar.is_stated as is_last_year_stated,  -- Whether the user set it; otherwise it follows the data.
    calendar.export_year,  -- The year in which the data seems to have been exported.
    (select count(*) from cs_derived.kept_papers) as papers,  -- Papers loaded.
    (select count(*) from cs_derived.kept_scholars) as scholars,  -- Scholars loaded.
    (select citations from cs_derived.known_citations)
        as citations,  -- Known citations up to the last year. A paper with only a total adds that.
    (select is_simulated from cs_derived.basics) as is_simulated  -- Whether this is the demo's simulated data.
from cs_derived.calendar
