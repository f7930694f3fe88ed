-- One row per benchmark, added indicator, scholar and career age at which it has a value, member or not.
-- stored: no
-- indicators: scholar
with measured as not materialized (
    select '' as indicator where false
{% for name, indicator in db.indicators("scholar").items() %}
    union all by name
    select
        benchmark_key, scholar_key, year, age, group_id, is_member, '{{ name }}' as indicator,
        case when papers = 0 then {{ "null" if indicator.without_papers is none else indicator.without_papers }} else value end as value
    from cs_derived.career_scores
    left join cs_derived.{{ name }} using (scholar_key, year)
{% endfor %}
),

entries as not materialized (
    select benchmark, uncited, measured.*
    from measured
    join cs_derived.benchmark_keys using (benchmark_key)
    where not is_imported and value is not null
)

{{ with_percentiles("entries") }}
