-- One row per paper id that is in an export, or that could bear on which paper one of those is. The ids of
-- plain tables need no matching among themselves, so the rest of a large table is never compared.
with exported as (
    select hash(paper_id) as paper from cs_base.paper_rows
    where source_id in (select source_id from cs_derived.paper_sources where is_export)
),

-- Hashes are quicker to join than texts, and two that clash only add a candidate.
clues as materialized (
    select hash(paper_id) as paper, hash(clue) as clue
    from (
        select id as paper_id, {{ text_key("value") }} as clue
        from cs_derived.paper_attributes
        where name = 'title'
        union all
        select id, value from cs_derived.paper_attributes where name = 'doi'
        union all
        select paper_id, {{ loose_id("paper_id") }} from cs_base.paper_rows where paper_id like '%10.%'
    ) as cells
    where
        exists (select 1 from cs_derived.paper_sources where is_export)
        and exists (
            select 1 from cs_base.paper_rows
            where source_id in (select source_id from cs_derived.paper_sources where not is_export)
        )
),

-- Plain tables give a paper one title, so the longest chain has three steps: a paper with the exported
-- title, another with that one's DOI, and a third with the second's title.
{% for step in range(1, 4) %}
reached_{{ step }} as (
    select paper from clues
    where clue in (
        select clue from clues
        semi join {{ "exported" if loop.first else "reached_" ~ (step - 1) }} as earlier using (paper)
    )
),

{% endfor %}
candidates as (
    select paper from exported
    union all
    select paper from reached_3
)

select distinct paper_id from cs_base.paper_rows where hash(paper_id) in (select paper from candidates)
