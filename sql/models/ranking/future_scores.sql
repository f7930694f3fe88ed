-- For S_P5(t2 | t1). One row per benchmark, member and pair of career ages: the score, at the later
-- age, of only the papers published after the earlier one.
-- stored: no
{% set medians = db.uses("aggregate", "median") %}
with periods as (
    select
        benchmark_key,
        benchmark,
        scholar_key,
        earlier.age as from_age,
        earlier.year as from_year,
        later.age,
        later.age - earlier.age as horizon,
        later.year,
        later.is_scored,
        later.papers - earlier.papers as papers
    from (select * from cs_derived.career_scores where is_member) as earlier
    join (select * from cs_derived.career_scores where is_member) as later using (benchmark_key, scholar_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where earlier.age < later.age
),

-- The papers of one year go together, except for a median, which needs each on its own.
cohorts as (
    select benchmark_key, benchmark, scholar_key, published, year, through, count(*) as papers, sum(part) as total
    from cs_derived.paper_scores
    where part is not null
    group by
        benchmark_key, benchmark, scholar_key, published, year, through
{% if medians %}
        , case when benchmark in ({{ medians | map("literal") | join(", ") }}) then paper_key end
{% endif %}
),

parts as (
    select
        benchmark, scholar_key, published, papers, total,
        cast(unnest(generate_series(year, through)) as integer) as year
    from cohorts
    semi join cs_derived.benchmark_scholars using (benchmark_key, scholar_key)
),

sums as (
    select
        periods.benchmark,
        periods.scholar_key,
        from_age,
        age,
        horizon,
        periods.papers,
        is_scored,
        coalesce(sum(parts.papers), 0) as known_papers,
        sum(parts.total) as total,
        {{ "median(cast(parts.total as double))" if medians else "null" }} as middle
    from periods
    left join parts
        on parts.benchmark = periods.benchmark
        and parts.scholar_key = periods.scholar_key
        and parts.published > periods.from_year
        and parts.year = periods.year
    group by periods.benchmark, periods.scholar_key, from_age, age, horizon, periods.papers, is_scored
)

select
    benchmark,
    uncited,
    coalesce(placed.group_id, 0) as group_id,
    scholar_key,
    from_age,
    age,
    horizon,
    papers,
    case when is_scored and known_papers = papers then {{ score_of("total", "middle", "papers") }} end as p5_score
from sums
join cs_derived.benchmark_keys using (benchmark)
left join cs_derived.scholar_groups as placed using (benchmark_key, scholar_key)
