-- One row per id by which an authorship names someone. `scholar_key` is NULL for a co-author who
-- is not ranked. An id that matches nobody as spelled may match one person loosely.
with authors as (
    select scholar_id as name, min(source_id) as source_id
    from cs_base.authorship_rows
    group by scholar_id
),

loose_ids as (
    select loose_id(scholar_id) as loose_id, min(scholar_key) as scholar_key
    from cs_derived.scholar_keys
    group by loose_id(scholar_id)
    having count(*) = 1
)

select
    authors.name,
    authors.source_id,
    coalesce(exact.scholar_key, loose_ids.scholar_key) as scholar_key
from authors
left join cs_derived.scholar_keys as exact on exact.scholar_id = authors.name
left join loose_ids on loose_ids.loose_id = loose_id(authors.name)
