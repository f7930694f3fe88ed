-- Years of leave that cannot be read, or a spell that ends before it begins.
with cells as (
    select source_id, line, value, regexp_extract_all(value, '{{ spell_of_leave }}') as spells
    from cs_derived.scholar_attributes
    join cs_base.sources using (source_id)
    where
        name = 'leave_years' and reading is not null
        and lower(value) not in ('na', 'n/a', '#n/a', 'nan', 'null', 'none', 'no', '-')
),

unread as (
    select source_id, line, value
    from cells
    where not regexp_full_match(value, '({{ spell_of_leave }}( *[;,|] *| +| and |$))+')
    union all
    select source_id, line, value
    from (select source_id, line, value, unnest(spells) as spell from cells) as each_spell
    where left(spell, 4) > right(spell, 4)
)

select
    source_id,
    concat(
        'has "', value, '" for leave_years on line ', line,
        '. Give whole calendar years, as in 2015; 2018 or 2015-2016.'
    ) as question
from unread
