-- One row per age and citation count that any paper has at that age, with how many do.
select age, citations, count(*) as papers
from cs_derived.paper_ages
group by age, citations
