-- One row per id from an export that names the same paper as a better id: one from the user's own
-- table, else an OpenAlex id, else a DOI.
with ranked as (
    select
        paper_id as alias,
        is_export,
        first_value(paper_id) over (
            partition by identity
            order by is_export, paper_id not like 'W%', paper_id not like '10.%', paper_id
        ) as paper_id
    from cs_derived.title_matches
)

select alias, paper_id
from ranked
where is_export and alias <> paper_id
