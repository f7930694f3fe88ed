-- One row per scholar and calendar year in which their career clock stood still.
with spells as (
    select scholar_key, unnest(regexp_extract_all(substr(max(ranked_value), 6), '{{ spell_of_leave }}')) as spell
    from cs_derived.scholar_values
    join cs_derived.kept_scholars using (scholar_id)
    where name = 'leave_years'
    group by scholar_key
)

select distinct
    scholar_key,
    cast(unnest(generate_series(cast(left(spell, 4) as integer), cast(right(spell, 4) as integer))) as integer) as year
from spells
