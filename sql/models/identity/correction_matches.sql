-- One row per correction ever made, under today's ids where its paper and scholar are found again.
-- If two papers have become one, the later of their corrections is in force.
-- after: cs_derived.paper_descriptions, cs_derived.kept_scholars, cs_derived.ranked_authors, cs_base.sources
with found as (
    {{ found_again("cs_base.corrections") }}
),

matches as (
    select
        correction_id,
        made.action,
        coalesce(found.paper_id, made.paper_id) as paper_id,
        coalesce(found.scholar_id, made.scholar_id) as scholar_id,
        found.paper_id is not null as is_paper_found,
        made.year,
        made.is_in_force
    from cs_base.corrections as made
    join found using (correction_id)
)

select
    correction_id,
    action,
    paper_id,
    scholar_id,
    is_paper_found,
    year,
    is_in_force and correction_id = max(case when is_in_force then correction_id end)
        over (partition by paper_id, scholar_id, is_paper_found, action = 'year') as is_in_force
from matches
