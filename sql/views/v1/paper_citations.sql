-- One row per paper and age at which its citations are known, up to the last year.
select
    papers.paper_id,
    ages.age,  -- The paper's age in years; 1 is the year of publication.
    ages.published + ages.age - 1 as year,  -- The calendar year at that age.
    ages.citations  -- Citations received up to the end of that year.
from cs_derived.paper_ages as ages
join cs_derived.kept_papers as papers using (paper_key)
