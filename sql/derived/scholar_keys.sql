-- One row per person who is ranked: those in a scholars table or, if there is none or the user
-- asked for it, every author.
with listed as (
    select distinct scholar_id from cs_base.scholar_rows
),

other_authors as (
    select distinct scholar_id
    from cs_base.authorship_rows
    where
        (
            not exists (select 1 from listed)
            or exists (select 1 from cs_base.settings where name = 'all_authors' and value = 'true')
        )
        and loose_id(scholar_id) not in (
            select loose_id(scholar_id) from listed
        )
)

select cast(row_number() over () as integer) as scholar_key, scholar_id
from (select scholar_id from listed union all select scholar_id from other_authors) as ranked
