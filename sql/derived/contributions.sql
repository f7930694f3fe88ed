-- One row per benchmark, scholar, year in which they published and year since: what that year's
-- papers add to the score. The unit is 1e-17.
-- They count at age 5, or at their age if they are younger.
-- stored: no
with years as (
    select cohorts.*, unnest(generate_series(cohorts.published, calendar.last_year)) as year
    from cs_derived.cohort_scores as cohorts
    cross join cs_derived.calendar
),

scored as (
    select
        benchmark_key,
        scholar_key,
        published,
        cast(year as integer) as year,
        papers,
        case year - published + 1
            when 1 then at_1
            when 2 then at_2
            when 3 then at_3
            when 4 then at_4
            else at_5
        end as score
    from years
)

select benchmark_key, scholar_key, published, year, papers, score
from scored
where score is not null
