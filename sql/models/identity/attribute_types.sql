-- One row per further column of papers or scholars, with the type that all its values fit.
-- Numbers with a leading zero, or too long for a float, are codes and stay text.
with cells as (
    select entity, name, lower(value) as value
    from cs_base.attributes
    -- These standard columns are text, and have a value for nearly every row.
    where
        (entity = 'paper' and name not in ('title', 'venue', 'doi'))
        or (entity = 'scholar' and name not in ('name', 'orcid', 'openalex_id'))
),

filled as (
    select entity, name, case when value not in ('na', 'n/a', '#n/a', 'nan', 'null') then value end as value
    from cells
    group by entity, name, value
)

select
    entity,
    name,
    case
        when bool_and(value in ('true', 'false', 'yes', 'no', 'y', 'n')) then 'boolean'
        when bool_and(regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})(\.0+)?$')) then 'bigint'
        when
            bool_and(regexp_matches(value, '^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+][0-9]+)?$'))
            -- 3.1 and 3.10 are two codes, not one number.
            and count(distinct try_cast(value as double)) = count(distinct regexp_replace(value, '\.0+$', ''))
            then 'double'
        when
            bool_and(regexp_matches(value, '^[0-9]{4}-[0-9]{2}-[0-9]{2}$'))
            and count(try_cast(value as date)) = count(value)
            then 'date'
        else 'varchar'
    end as type
from filled
group by entity, name
