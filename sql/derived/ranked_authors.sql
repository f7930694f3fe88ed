-- One row per author id, with the scholar it stands for, or NULL for a co-author who is not ranked.
-- Ranked are those in a scholars table and the owners of exports; the authors of plain tables if
-- there is no scholars table; and everyone if the user asked for it.
with owners as (
    select loose_id(scholar_id) as label, min(scholar_id) as scholar_id
    from cs_derived.author_ids
    where is_owner
    group by loose_id(scholar_id)
),

-- Exports from two databases are one person's if one is filed under the other's ORCID.
linked as (
    select authors.*, owners.scholar_id as owner_id
    from cs_derived.author_ids as authors
    left join owners on owners.label = loose_id(authors.orcid)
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
                then linked.scholar_id
        end
    ) as scholar_id
from linked
left join cs_derived.roster_matches as roster on roster.author_id = linked.scholar_id
left join cs_derived.roster_matches as owners_roster on owners_roster.author_id = linked.owner_id
