-- NaN, like NULL, is unknown.
select
    *,
    nullif(cast(given_value as double), cast('nan' as double)) as cs_value,
    given_group as cs_group,
    coalesce(cast(given_membership as boolean), false) as cs_is_member
from query_table(given_rows)
where {{ has_usual_settings() }}
