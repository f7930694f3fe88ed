-- PageRank in the network of references as it stood in each year. The mean paper has 1.
with papers as (
    select list(paper_key) as paper_keys, list(published) as published, max(through) as through
    from cs_derived.network_papers
),

links as (
    select list(citing_key) as citing, list(cited_key) as cited, list(year) as years
    from cs_derived.network_links
),

ranked as (
    select unnest(yearly_pagerank(paper_keys, published, citing, cited, years, through), recursive := true)
    from papers
    cross join links
)

select paper as paper_key, year - published + 1 as age, year, value
from ranked
join cs_derived.network_papers on paper_key = paper
where year <= through
