-- One row per benchmark, paper and age, for members and outsiders alike. Outsiders are ranked
-- against the members and change nobody's value.
with papers as (
    select
        benchmark,
        uses_totals,
        paper_key,
        paper_id,
        members.paper_key is not null as is_member,
        coalesce(placed.group_id, 0) as group_id
    from cs_derived.kept_papers
    cross join cs_derived.benchmark_options
    left join cs_derived.benchmark_papers as members using (benchmark_key, paper_key)
    left join cs_derived.paper_groups as placed using (benchmark_key, paper_key)
),

ages as (
    select
        papers.*,
        published,
        last_year - published + 1 as latest_age,
        cast(unnest(generate_series(first_age, last_age)) as integer) as age,
        unnest(totals) as citations
    from cs_derived.ranked_histories
    join papers using (paper_key, uses_totals)
    cross join cs_derived.calendar
)

select
    benchmark,
    paper_id,
    age,
    is_member,  -- Whether the paper belongs to the benchmark.
    published + age - 1 as year,  -- The calendar year at that age.
    citations,  -- Citations received up to that age. Under the paper score latest, the last age has the total.
    percentile,
    peers,
    percentile_low,
    percentile_high,
    top_1_share,
    top_10_share,
    citation_ratio,
    paper_group,
    age = latest_age as is_latest  -- Whether this is the paper's age in the last year.
from ages
join v1.citation_percentiles using (benchmark, group_id, age, citations)
