-- A repeated authorship counts once.
select distinct
    scholar_key,
    coalesce(paper_key, error(concat(
        'The authorships name the paper ', coalesce(cast(authorships.paper_id as varchar), 'NULL'),
        ', which is not among the papers. Add it, or leave its rows out.'
    ))) as paper_key,
    papers.year as published,
    true as in_record
from query_table(given_authorships) as authorships
join cs_derived.kept_scholars as scholars on scholars.scholar_id = authorships.scholar_id
left join cs_derived.kept_papers as papers on cast(papers.paper_id as varchar) = cast(authorships.paper_id as varchar)
