-- name: correlations
with percentiles as materialized (
    select 'papers' as ranks, 'citations' as indicator, paper_id as id, age, percentile, citations
    from v1.paper_percentiles
    where benchmark = $benchmark and list_contains($from_ages || $ages, age) and $has_papers
    union all
    select 'papers', indicator, paper_id, age, percentile, null
    from v1.paper_indicators
    where benchmark = $benchmark and list_contains($from_ages || $ages, age) and is_member
{% for indicator, column in [("p5_score", "p5"), ("citations", "citations"), ("h_index", "h_index")] %}
    union all
    select 'scholars', '{{ indicator }}', scholar_id, age, {{ column }}_percentile, citations
    from v1.scholar_percentiles
    where benchmark = $benchmark and list_contains($from_ages || $ages, age) and $has_scholars
{% endfor %}
    union all
    select 'scholars', indicator, scholar_id, age, percentile, null
    from v1.scholar_indicators
    where benchmark = $benchmark and list_contains($from_ages || $ages, age) and is_member
),

earlier as (
    select *
    from percentiles
    where $min_citations = 0 or (ranks, id, age) in (
        select (ranks, id, age) from percentiles where citations >= $min_citations
    )
),

pairs as (
    select
        'agreement' as measure, ranks, id, earlier.indicator, later.indicator as other, age as from_age, age,
        earlier.percentile as x, later.percentile as y
    from earlier
    join percentiles as later using (ranks, id, age)
    where list_position($names, earlier.indicator) < list_position($names, later.indicator)
    union all
    select 'stability', ranks, id, indicator, indicator, earlier.age, later.age, earlier.percentile, later.percentile
    from earlier
    join percentiles as later using (ranks, id, indicator)
    where earlier.age < later.age and list_contains($from_ages, earlier.age) and list_contains($ages, later.age)
)

-- Rounding hides the last digits, which vary with the order of a float sum.
select
    measure,
    ranks,
    indicator,
    other,
    from_age,
    age,
    count(*) as cases,
    case when count(*) >= 3 and min(x) < max(x) and min(y) < max(y) then round(corr(x, y), 8) end as correlation,
    round(avg(abs(x - y)), 8) as mean_distance,
    $benchmark as benchmark
from pairs
where x is not null and y is not null
group by measure, ranks, indicator, other, from_age, age
order by measure, ranks, list_position($names, indicator), list_position($names, other), from_age, age;
