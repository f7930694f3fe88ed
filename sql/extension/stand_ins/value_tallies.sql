-- Any table's values, in the form of scholar_tallies.
select
    1 as benchmark_key, 'value' as indicator, cs_group as group_id, 1 as age, cs_value as value,
    count(case when cs_is_member then cs_value end) as scholars
from cs_derived.valued_rows
group by cs_group, cs_value
