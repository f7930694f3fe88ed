-- One row per author id, with the scholar it stands for, or NULL for a co-author who is not ranked.
-- Ranked are those in a scholars table and the owners of exports; the authors of plain tables if
-- there is no scholars table; and everyone if the user asked for it.
with owners as (
    select {{ loose_id("scholar_id") }} as label, min(scholar_id) as scholar_id
    from cs_derived.author_ids
    where is_owner
    group by {{ loose_id("scholar_id") }}
),

-- An id that was typed again all in capitals or all in small letters is the same id. Two mixed
-- spellings may be two people, as in Google Scholar's ids.
spellings as (
    select
        scholar_id,
        scholar_id not in (lower(scholar_id), upper(scholar_id)) as is_mixed,
        papers,
        regexp_replace(lower(scholar_id), '^(https?://)?(orcid|openalex)\.org/', '') as folded
    from cs_derived.author_ids
    where is_owner or not is_export
),

usual_spellings as (
    select folded, arg_max(scholar_id, (is_mixed, papers, scholar_id)) as scholar_id
    from spellings
    group by folded
    having count(*) > 1 and count(case when is_mixed and lower(scholar_id) = folded then 1 end) <= 1
),

-- Exports from two databases are one person's if one is filed under the other's ORCID.
linked as (
    select authors.*, owners.scholar_id as owner_id, usual_spellings.scholar_id as usual_id
    from cs_derived.author_ids as authors
    left join owners on owners.label = {{ loose_id("authors.orcid") }}
    left join spellings on spellings.scholar_id = authors.scholar_id
    left join usual_spellings using (folded)
)

select
    linked.scholar_id as author_id,
    linked.source_id,
    linked.is_owner,
    linked.is_export,
    roster.is_by_name,
    coalesce(
        roster.scholar_id,
        owners_roster.scholar_id,
        linked.owner_id,
        case
            when
                linked.is_owner
                or (not linked.is_export and not exists (select 1 from cs_base.scholar_rows))
                or exists (
                    select 1 from cs_base.settings where name = 'all_authors' and value = 'true'
                )
                then coalesce(linked.usual_id, linked.scholar_id)
        end
    ) as scholar_id
from linked
left join cs_derived.roster_matches as roster on roster.author_id = linked.scholar_id
left join cs_derived.roster_matches as owners_roster on owners_roster.author_id = linked.owner_id
