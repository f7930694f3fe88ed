-- One row per benchmark with a clock, and scholar with a year in its column: their career age 1.
-- after: cs_derived.benchmark_keys
select 0 as benchmark_key, 0 as scholar_key, 0 as first_year
where false
{% for benchmark_key, column in db.clocks %}
union all
select {{ benchmark_key }}, scholar_key, {{ year_in(column) }}
from cs_derived.scholars_with_columns as loaded
join cs_derived.career_spans as spans using (scholar_key)
where {{ year_in(column) }} is not null
{% endfor %}
