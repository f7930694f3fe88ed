-- One row per correction in force, in words. It is not applied if its paper is not loaded, or is not
-- in that scholar's files.
with corrections as (
    select * from cs_derived.correction_matches where is_in_force
),

claimed as (
    select distinct correction_id from cs_derived.claimed_papers join corrections using (scholar_id, paper_id)
)

select
    correction_id,
    corrections.paper_id,
    corrections.scholar_id,
    case corrections.action
        when 'exclude' then 'excluded'
        when 'include' then 'included'
        else concat('year ', corrections.year, ' instead of ' || papers.listed_year)
    end as change,
    made.reason,
    made.title,
    made.made_at,
    is_paper_found,
    is_paper_found and (corrections.scholar_id is null or claimed.correction_id is not null) as is_applied
from corrections
join cs_base.corrections as made using (correction_id)
left join claimed using (correction_id)
left join (
    select paper_id, listed_year from cs_derived.listed_papers semi join corrections using (paper_id)
) as papers on papers.paper_id = corrections.paper_id and is_paper_found
