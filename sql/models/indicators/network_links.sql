-- One row per dated reference to a dated paper. It exists from the `year` by which it has been made
-- and both papers have appeared.
-- stored: no
select
    citing_key,
    cited_key,
    cast(greatest(links.year, citing_year, cited.year) as integer) as year,
    cited.year > greatest(links.year, citing_year) as cites_later_paper
from cs_derived.citing_links as links
join cs_derived.kept_papers as cited on cited.paper_key = links.cited_key
where links.year is not null and cited.year is not null
