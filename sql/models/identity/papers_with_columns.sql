-- One row per paper, with every column that a benchmark's condition can use.
-- stored: no
select papers.paper_key, paper_id, cast(papers.year as integer) as year, stated.citations as stated_citations, attributes.* exclude (paper_id)
from cs_derived.kept_papers as papers
left join cs_derived.paper_columns as attributes using (paper_id)
left join cs_derived.stated_totals as stated using (paper_key)
