-- One row per benchmark, indicator, group of scholars, career age and value that a member has: how
-- many peers are below it and level with it.
select
    benchmark,
    indicator,
    age,
    value,  -- The indicator's value.
    below,
    level,
    group_id,
    lag(value) over (partition by benchmark, indicator, group_id, age order by value)
        as previous_value  -- The next lower value that a member has, if any.
from v1.scholar_ranks
where level > 0
