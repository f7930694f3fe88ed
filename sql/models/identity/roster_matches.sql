-- One row per author id that names somebody in a scholars table: by their id, their ORCID or
-- OpenAlex id or, for the owner of an export, their name. The best kind of match counts, and only
-- if it fits one person.
with roster as (
    select distinct scholar_id from cs_base.scholar_rows
),

cells as (
    select id as scholar_id, name, value
    from cs_derived.scholar_attributes
    join cs_base.sources using (source_id)
    where not sources.is_export
),

known_as as (
    select scholar_id, 'exact' as kind, scholar_id as label from roster
    union all
    select scholar_id, 'id', {{ loose_id("scholar_id") }} from roster
    union all
    select scholar_id, 'id', {{ loose_id("unnest(regexp_extract_all(value, '[^ ,;|]+'))") }}
    from cells
    where name in ('orcid', 'openalex_id')
    union all
    select scholar_id, 'name', {{ name_key("value") }} from cells where name = 'name'
),

clues as (
    select scholar_id as author_id, 1 as quality, 'exact' as kind, scholar_id as label
    from cs_derived.author_ids
    union all
    select scholar_id, 2, 'id', {{ loose_id("scholar_id") }} from cs_derived.author_ids
    union all
    select scholar_id, 3, 'id', {{ loose_id("orcid") }} from cs_derived.author_ids
    union all
    select scholar_id, 4, 'name', {{ name_key("unnest([scholar_id, case when not is_labelled then name end])") }}
    from cs_derived.author_ids
    where is_owner
),

matches as (
    select clues.author_id, known_as.scholar_id, clues.quality
    from clues
    join known_as using (kind, label)
    qualify quality = min(quality) over (partition by author_id)
),

fits as (
    select author_id, min(scholar_id) as scholar_id, min(quality) = 4 as is_by_name
    from matches
    group by author_id
    having min(scholar_id) = max(scholar_id)
),

own_ids as (
    select scholar_id, case when label like 'a%' then 'openalex' else 'orcid' end as scheme
    from known_as
    where kind = 'id' and regexp_matches(label, '^(a[0-9]{8,}|[0-9-]*-[0-9]{4}-[0-9]{3}[0-9x])$')
),

-- A match by name may be another person of that name: if two owners of exports from one database match
-- the same scholar, or the author and the scholar each have an OpenAlex id, or each an ORCID.
doubtful as (
    select fits.author_id
    from fits
    join cs_derived.author_ids as authors on authors.scholar_id = fits.author_id
    where authors.is_owner
    qualify count(*) over (partition by fits.scholar_id, authors.provider) > 1
    union
    select fits.author_id
    from fits
    join cs_derived.author_ids as authors on authors.scholar_id = fits.author_id
    join own_ids on own_ids.scholar_id = fits.scholar_id
    where case own_ids.scheme
        when 'openalex' then regexp_matches(fits.author_id, '^A[0-9]{8,}$')
        else authors.orcid is not null or regexp_matches(fits.author_id, '^([0-9]{4}-){3}')
    end
)

select fits.author_id, scholar_id, is_by_name
from fits
left join doubtful on doubtful.author_id = fits.author_id
where not is_by_name or doubtful.author_id is null
