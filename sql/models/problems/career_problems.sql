-- One row per problem with the papers of a scholar's record.
-- stored: no
with openings as (
    select scholar_key, max(published) as last_early_year, max(next_year) as next_year
    from (
        select scholar_key, published, lead(published) over career as next_year
        from cs_derived.cohorts
        window career as (partition by scholar_key order by published)
        qualify
            next_year - published > 10
            and 2 * sum(papers) over career <= sum(papers) over (partition by scholar_key)
    ) as gaps
    group by scholar_key
)

select
    scholar_key,
    papers.paper_id,
    'lone early paper' as kind,
    concat(
        papers.paper_id, ' is from ', published, ', over ten years before the rest of the career begins in ', next_year
    ) as action,
    'if it is a namesake''s, take it out with `citesql exclude`, or give career_start in a scholars table' as cure
from openings
join cs_derived.authored using (scholar_key)
join cs_derived.kept_papers as papers using (paper_key)
join cs_derived.scholars_with_standard_columns as scholars using (scholar_key)
where published <= last_early_year and scholars.career_start is null
union all
select
    scholar_key, papers.paper_id, 'paper before career start',
    concat(papers.paper_id, ' is from ', published, ', so it is left out of this record'),
    null
from cs_derived.authored
join cs_derived.kept_papers as papers using (paper_key)
where not in_record and published is not null
union all
select
    scholar_key, null, 'scholar with unknown years',
    concat(count(*), ' of their years, from ', min(year), ' to ', max(year), ', lack some metrics'),
    null
from cs_derived.careers
where citations is null
group by scholar_key
