-- One row per benchmark, scholar and year of their career, with their career age by its clock.
-- Leave does not advance the age, and the last year with an age stands for it. In any other year,
-- and before the clock starts, the age is NULL.
-- stored: no
{% if db.uses("clock") or db.has_rows("cs_derived.leave_years") %}
with starts as (
    select
        benchmark_key,
        scholar_key,
        spans.first_year as first_paper,
        case when clock is null then spans.first_year else clocks.first_year end as first_year
    from cs_derived.career_spans as spans
    cross join cs_derived.benchmark_keys
    left join cs_derived.clock_starts as clocks using (benchmark_key, scholar_key)
),

years as (
    select starts.*, cast(unnest(generate_series(least(first_paper, first_year), last_year)) as integer) as year
    from starts
    cross join cs_derived.calendar
    where first_year is not null
),

clocked as (
    select
        years.*,
        count(case when year >= first_year and leaves.year is null then 1 end) over in_order as age,
        lead(leaves.year) over in_order is not null as is_followed_by_leave
    from years
    left join cs_derived.leave_years as leaves using (scholar_key, year)
    window in_order as (partition by benchmark_key, scholar_key order by years.year)
)

-- Someone who was hired before their first paper has years with nothing in them.
select
    benchmark_key,
    scholar_key,
    year,
    cast(case when clocked.age > 0 and not is_followed_by_leave then clocked.age end as integer) as age,
    year < first_paper or is_covered as is_covered,
    case when year < first_paper then 0 else papers end as papers,
    case when year < first_paper then 0 else citations end as citations,
    case when year < first_paper then 0 else h_index end as h_index
from clocked
left join cs_derived.careers using (scholar_key, year)
{% else %}
select benchmark_key, scholar_key, year, age, is_covered, papers, citations, h_index
from cs_derived.careers
cross join cs_derived.benchmark_keys
{% endif %}
