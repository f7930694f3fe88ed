-- One row per loaded authorship of a ranked scholar, before anything is excluded or set aside.
-- stored: no
select
    authors.scholar_id,
    coalesce(aliases.paper_id, authorships.paper_id) as paper_id,
    authors.author_id,
    authorships.source_id
from cs_base.authorship_rows as authorships
join cs_derived.ranked_authors as authors on authors.author_id = authorships.scholar_id
left join cs_derived.paper_aliases as aliases on aliases.alias = authorships.paper_id
anti join cs_derived.superseded_rows as superseded
    on superseded.source_id = authorships.source_id and superseded.line = authorships.line
where authors.scholar_id is not null
