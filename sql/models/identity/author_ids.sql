-- One row per id by which a source names an author or its owner, with what else it says of them.
with mentions as (
    select scholar_id, source_id, false as is_owner, count(*) as papers
    from cs_base.authorship_rows
    group by scholar_id, source_id
    union all
    select owner, source_id, true, 0 from cs_base.sources where owner is not null
),

authors as (
    select
        scholar_id,
        min(source_id) as source_id,
        cast(sum(papers) as bigint) as papers,
        bool_or(is_owner) as is_owner,
        -- The user gave --scholar a label, which is neither the file's own name for its owner nor an
        -- OpenAlex id or ORCID.
        bool_or(
            is_owner and options like '%"scholar":%' and options not like '%"scholar_per_file"%'
            and owner is distinct from named_owner
            and not regexp_matches(owner, '^(A[0-9]+|([0-9]{4}-){3}[0-9]{3}[0-9X])$')
        ) as is_labelled,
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
    from cs_derived.scholar_attributes
    join cs_base.sources using (source_id)
    where sources.is_export
    group by id
)

select authors.*, cells.name, cells.orcid
from authors
left join cells using (scholar_id)
