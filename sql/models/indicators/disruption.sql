-- From -1 to 1: how far later papers cite this one in place of its references, and not beside them.
with papers as (
    select max(through) as through from cs_derived.network_papers
),

links as (
    select list(citing_key) as citing, list(cited_key) as cited, list(year) as years
    from cs_derived.network_links
    where not cites_later_paper
),

measured as (
    select unnest(yearly_disruption(citing, cited, years, through), recursive := true)
    from papers
    cross join links
)

select paper as paper_key, year - published + 1 as age, year, value
from measured
join cs_derived.network_papers on paper_key = paper
where year <= through
