-- One row per benchmark, added indicator, paper and age at which it has a value, member or not.
-- stored: no
-- indicators: paper
with measured as not materialized (
    select 0 as awakening_year where false
{% for name in db.indicators("paper") %}
    union all by name
    select '{{ name }}' as indicator, * from cs_derived.{{ name }}
{% endfor %}
),

entries as not materialized (
    select
        benchmark,
        measured.*,
        -- These values are not counts, and 0 need not be the lowest.
        'tied' as uncited,
        members.paper_key is not null as is_member,
        coalesce(placed.group_id, 0) as group_id
    from measured
    cross join cs_derived.benchmark_keys
    left join cs_derived.benchmark_papers as members using (benchmark_key, paper_key)
    left join cs_derived.paper_groups as placed using (benchmark_key, paper_key)
    where not is_imported and year <= (select last_year from cs_derived.calendar)
)

{{ with_percentiles("entries") }}
