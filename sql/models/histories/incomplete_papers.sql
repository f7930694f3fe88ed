-- One row per paper up to the last year whose citations are unknown at some age.
select paper_key, paper_id, year, source_id
from cs_derived.kept_papers
cross join cs_derived.calendar
anti join (
    select paper_key
    from cs_derived.paper_histories
    cross join cs_derived.calendar
    where first_age = 1 and published + last_age - 1 = last_year
) as whole using (paper_key)
where year <= last_year
