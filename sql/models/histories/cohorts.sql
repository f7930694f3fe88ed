-- One row per scholar and year in which they published.
select scholar_key, published, count(*) as papers
from cs_derived.authored
where in_record
group by scholar_key, published
