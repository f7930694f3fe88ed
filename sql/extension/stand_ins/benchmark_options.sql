-- The one benchmark, with the default options. It has a condition if members were given.
-- stored: no
select
    1 as benchmark_key,
    'all' as benchmark,
    cast(null as varchar) as scholars_condition,
    cast(null as varchar) as papers_grouped_by,
    cast(null as varchar) as clock,
    false as is_imported,
    'full' as counting,
    'tied' as uncited,
    'p5' as paper_score,
    5 as settling_age,
    false as uses_totals,
    false as hindsight,
    'sum' as aggregate,
{% if entity == "value" %}
    cast(null as varchar) as papers_condition
{% else %}
    case when has_members then 'members' end as papers_condition,
    cast(given_last_year as integer) as scored_through
{% endif %}
