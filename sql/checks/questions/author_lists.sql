-- An author's id with commas, which has more parts than a name or a part that is an id on its own.
with authors as (
    select distinct source_id, scholar_id
    from cs_base.authorship_rows
    join cs_base.sources using (source_id)
    anti join (select scholar_id from cs_base.scholar_rows) as roster using (scholar_id)
    where scholar_id like '%,%' and not is_export and reading is not null and owner is null
),

parts as (
    select source_id, scholar_id, unnest(string_split(scholar_id, ',')) as part from authors
),

ids as (
    select scholar_id as id from cs_base.authorship_rows
    union all
    select scholar_id from cs_base.scholar_rows
),

lists as (
    select source_id, scholar_id from ids join parts on ids.id = trim(parts.part)
    union all
    select source_id, scholar_id from authors where scholar_id like '%,%,%,%'
)

select
    source_id,
    concat(
        'has the author "', scholar_id, '", who may be several people. Separate authors with ',
        'semicolons or, if it is one person, list that id in a scholars table.'
    ) as question
from lists
