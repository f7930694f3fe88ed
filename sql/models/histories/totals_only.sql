-- One row per paper up to the last year of which only a total is known.
select paper_key, cast(year as smallint) as published, stated.citations
from cs_derived.stated_totals as stated
join cs_derived.kept_papers using (paper_key)
anti join cs_derived.paper_histories using (paper_key)
cross join cs_derived.calendar
where year <= last_year
