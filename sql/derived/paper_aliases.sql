-- One row per id that is used but names no paper as spelled. `paper_id` is the one paper it names
-- once case, a DOI's prefix and leading zeros are ignored, and NULL if there is no such one.
with mentions as (
    select source_id, paper_id as alias from cs_base.histories
    union all
    select source_id, paper_id from cs_base.authorship_rows
    union all
    select source_id, citing_id from cs_base.reference_rows
    union all
    select source_id, cited_id from cs_base.reference_rows
),

strays as (
    select mentions.alias, min(mentions.source_id) as source_id
    from mentions
    anti join cs_derived.paper_keys as papers on papers.paper_id = mentions.alias
    group by mentions.alias
),

spellings as (
    select paper_id, paper_id as spelling from cs_derived.paper_keys
    union all
    select id, value from cs_base.attributes where entity = 'paper' and name = 'doi'
),

matches as (
    select strays.alias, min(spellings.paper_id) as paper_id
    from spellings
    join strays on loose_id(spellings.spelling) = loose_id(strays.alias)
    group by strays.alias
    having min(spellings.paper_id) = max(spellings.paper_id)
)

select strays.alias, strays.source_id, papers.paper_key, papers.paper_id, papers.year
from strays
left join matches using (alias)
left join cs_derived.paper_keys as papers using (paper_id)
