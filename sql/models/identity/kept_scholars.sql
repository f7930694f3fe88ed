-- One row per person who is ranked, with the integer that stands for them.
select cast(row_number() over (order by scholar_id) as integer) as scholar_key, scholar_id
from (
    select scholar_id from cs_base.scholar_rows
    union
    select scholar_id from cs_derived.ranked_authors where scholar_id is not null
) as ranked
