-- One row per id that is used but is not a paper's own. It may be merged into another, or name one
-- paper once case, a DOI's prefix and leading zeros are ignored. If not, `paper_id` is NULL.
with mentions as (
    select source_id, paper_id as alias from cs_base.histories
    union all
    select source_id, paper_id from cs_base.authorship_rows
    union all
    select source_id, id from cs_base.reference_ids
),

other_ids as materialized (
    select mentions.alias, min(mentions.source_id) as source_id
    from mentions
    anti join cs_derived.listed_papers as papers on papers.paper_id = mentions.alias
    group by mentions.alias
),

spellings as (
    select paper_id, paper_id as spelling from cs_derived.listed_papers
    union all
    select paper_id, alias from cs_derived.paper_merges
    union all
    select coalesce(paper_merges.paper_id, cells.id), cells.value
    from cs_derived.paper_attributes as cells
    left join cs_derived.paper_merges on paper_merges.alias = cells.id
    where cells.name in ('doi', 'pmid', 'pubid')
),

-- Only ids that are not merged need the loose match, which is skipped if there are none.
unmerged as (
    select alias from other_ids anti join cs_derived.paper_merges using (alias)
),

matches as (
    select unmerged.alias, min(spellings.paper_id) as paper_id
    from spellings
    join unmerged on {{ loose_id("spellings.spelling") }} = {{ loose_id("unmerged.alias") }}
    group by unmerged.alias
    having min(spellings.paper_id) = max(spellings.paper_id)
)

select
    alias,
    other_ids.source_id,
    papers.paper_id,
    case when papers.is_kept then papers.paper_key end as paper_key,
    papers.year,
    paper_merges.alias is null and {{ loose_id("alias") }} = {{ loose_id("papers.paper_id") }}
    and {{ loose_id("alias") }} not like '10.%' as is_respelled
from other_ids
left join cs_derived.paper_merges using (alias)
left join matches using (alias)
left join cs_derived.listed_papers as papers
    on papers.paper_id = coalesce(paper_merges.paper_id, matches.paper_id)
