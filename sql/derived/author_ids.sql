-- One row per id by which a source names an author or its owner, with what else it says of them.
with mentions as (
    select scholar_id, source_id, false as is_owner
    from (select distinct scholar_id, source_id from cs_base.authorship_rows) as authors
    union all
    select owner, source_id, true from cs_base.sources where owner is not null
),

authors as (
    select
        scholar_id,
        min(source_id) as source_id,
        bool_or(is_owner) as is_owner,
        min(sources.provider) as provider,
        bool_and(sources.is_export) as is_export
    from mentions
    join cs_base.sources using (source_id)
    group by scholar_id
),

cells as (
    select
        id as scholar_id,
        min(case when name = 'name' then value end) as name,
        min(case when name = 'orcid' then value end) as orcid
    from cs_base.attributes
    join cs_base.sources using (source_id)
    where entity = 'scholar' and sources.is_export
    group by id
)

select authors.*, cells.name, cells.orcid
from authors
left join cells using (scholar_id)
