-- Step 3, score careers. One row per benchmark, scholar and career age, members or not: the parts
-- of their papers so far, added up. The score is NULL unless every one of those is known.
-- score_of, in sql/macros/percentiles.sql, divides the sum by 1e17 and rounds it to 9 decimals.
with yearly as (
    select
        benchmark_key,
        scholar_key,
        year,
        count(case when is_settled then part end) as settled_papers,
        sum(case when is_settled then part end) as settled,
        count(case when not is_settled then part end) as young_papers,
        sum(case when not is_settled then part end) as young
    from cs_derived.paper_scores
    group by benchmark_key, scholar_key, year
),

-- A settled part counts in every later year, and a young paper's only in its own.
summed as (
    select
        careers.*,
        coalesce(sum(settled_papers) over so_far, 0) + coalesce(young_papers, 0) as known_papers,
        coalesce(sum(settled) over so_far, 0) + coalesce(young, 0) as total
    from cs_derived.benchmark_careers as careers
    left join yearly using (benchmark_key, scholar_key, year)
    window so_far as (partition by benchmark_key, scholar_key order by year rows unbounded preceding)
)
{% set medians = db.uses("aggregate", "median") %}
{% if medians %}

, medians as (
    select benchmark_key, scholar_key, year, median(cast(part as double)) as middle
    from (
        select benchmark_key, scholar_key, unnest(generate_series(year, through)) as year, part
        from cs_derived.paper_scores
        where benchmark in ({{ medians | map("literal") | join(", ") }})
    ) as parts
    group by benchmark_key, scholar_key, year
)
{% endif %}

select
    benchmark_key,
    scholar_key,
    summed.year,
    summed.age,
    coalesce(placed.group_id, 0) as group_id,
    members.scholar_key is not null as is_member,
    papers,
    citations,
    h_index,
    (is_covered or uses_totals) and summed.year <= scored_through as is_scored,
    case
        when is_scored and known_papers = papers
            then {{ score_of("total", "middle" if medians else "null", "papers") }}
    end as p5_score
from summed
join cs_derived.benchmark_options using (benchmark_key)
{% if medians %}
left join medians using (benchmark_key, scholar_key, year)
{% endif %}
left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
left join cs_derived.scholar_groups as placed using (benchmark_key, scholar_key)
where summed.age is not null
