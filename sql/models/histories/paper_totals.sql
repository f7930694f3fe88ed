-- One row per paper whose total is known at the one moment at which all are compared: the day of
-- export if some have only a total, and otherwise the end of the last year.
-- stored: no
select paper_key, published, citations
from cs_derived.exported_totals
cross join cs_derived.calendar
where published <= last_year
union all
select paper_key, published, totals[last_age - first_age + 1]
from cs_derived.paper_histories
cross join cs_derived.calendar
where published + last_age - 1 = last_year and not exists (select 1 from cs_derived.exported_totals)
