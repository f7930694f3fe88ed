-- One row per problem with a ranked scholar.
with listings as (
    select scholar_id, min(source_id) as source_id from cs_base.scholar_rows group by scholar_id
),

problems as (
    select scholar_key, paper_id, kind, action, cure from cs_derived.career_problems
    union all
    select scholar_key, null, 'scholar with no papers', 'there is no career to rank', null
    from cs_derived.kept_scholars
    anti join cs_derived.career_spans using (scholar_key)
    union all
    select
        scholar_key, null, 'incomplete record',
        concat('their export has ', shortfall, ', so papers are probably missing'),
        'export and load the remaining batches'
    from cs_derived.cut_records
    join cs_derived.kept_scholars using (scholar_id)
    union all
    select distinct
        scholar_key, null, 'owner not on the roster',
        'ranked, but without the roster''s columns, such as tenure',
        'add this id to the roster, or load the export with --scholar and the roster''s id'
    from cs_derived.ranked_authors
    join cs_derived.kept_scholars using (scholar_id)
    anti join listings using (scholar_id)
    where is_owner and exists (select 1 from listings)
)

select
    coalesce(listings.source_id, names.source_id) as source_id,
    scholar_id,
    problems.paper_id,
    problems.kind,
    problems.action,
    problems.cure
from problems
join cs_derived.kept_scholars using (scholar_key)
left join listings using (scholar_id)
left join cs_derived.scholar_id_lookup as names on names.name = scholar_id
