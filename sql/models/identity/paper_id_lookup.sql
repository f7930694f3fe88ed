-- One row per id by which a loaded row can name a paper.
-- stored: no
select paper_id as name, paper_key, year from cs_derived.kept_papers
union all
select alias, paper_key, year from cs_derived.paper_aliases where paper_key is not null
