-- One row per problem with a scholar's record.
with years as (
    select
        scholar_key,
        published,
        count(*) as papers,
        min(paper_key) as paper_key,
        row_number() over (partition by scholar_key order by published) as position,
        lead(published) over (partition by scholar_key order by published) as next_year
    from cs_derived.authored
    where in_record
    group by scholar_key, published
),

problems as (
    select
        years.scholar_key,
        years.paper_key,
        'lone early paper' as kind,
        concat(
            'dated ', published, ', and the next ', next_year,
            '; it starts the career, so set career_start if it is a namesake''s'
        ) as action
    from years
    join cs_derived.scholar_details as scholars using (scholar_key)
    where position = 1 and papers = 1 and next_year - published > 10 and scholars.career_start is null
    union all
    select scholar_key, paper_key, 'paper before career start', concat(
        'dated ', published, '; left out of this scholar''s record'
    )
    from cs_derived.authored
    where not in_record and published is not null
    union all
    select scholar_key, null, 'scholar with no papers', 'kept, but has no career to rank'
    from cs_derived.scholar_keys
    anti join cs_derived.career_spans using (scholar_key)
    union all
    select scholar_key, null, 'scholar with unknown years', concat(
        'citations and h-index are unknown in ', count(*), ' of their years, between ',
        min(year), ' and ', max(year)
    )
    from cs_derived.careers
    where citations is null
    group by scholar_key
),

listings as (
    select scholar_id, min(source_id) as source_id from cs_base.scholar_rows group by scholar_id
)

select
    coalesce(listings.source_id, names.source_id) as source_id,
    scholar_id,
    papers.paper_id,
    problems.kind,
    case
        when papers.paper_id is null then problems.action
        else concat('paper ', papers.paper_id, ' is ', problems.action)
    end as action
from problems
join cs_derived.scholar_keys using (scholar_key)
left join listings using (scholar_id)
left join cs_derived.scholar_names as names on names.name = scholar_id
left join cs_derived.paper_keys as papers using (paper_key)
