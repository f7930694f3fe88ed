-- One row per ranked scholar and paper of theirs that the user has not excluded. A paper is in their
-- record if it has a year, and that year is not before a stated career start.
with pairs as (
    select distinct scholars.scholar_key, papers.paper_key, papers.year
    from cs_base.authorship_rows as authorships
    join cs_derived.paper_id_lookup as papers on papers.name = authorships.paper_id
    join cs_derived.scholar_id_lookup as scholars on scholars.name = authorships.scholar_id
    left join cs_derived.superseded_rows as superseded
        on superseded.source_id = authorships.source_id and superseded.line = authorships.line
    where scholars.scholar_key is not null and superseded.line is null
)

select
    pairs.scholar_key,
    pairs.paper_key,
    pairs.year as published,
    coalesce(pairs.year >= coalesce(starts.career_start, pairs.year), false) as in_record
from pairs
anti join cs_derived.disowned_papers using (scholar_key, paper_key)
left join cs_derived.career_starts as starts using (scholar_key)
