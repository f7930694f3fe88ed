-- One row per unbroken run of ages at which a paper's cumulative citations are known, up to the
-- last year. Most papers have one run, from age 1.
with runs as (
    select paper_key, published, first_year, through, opening, years, counts
    from cs_derived.counted_runs
    union all
    select paper_key, published, first_year, through, opening, years, counts
    from cs_derived.uncounted_runs
),

interruptions as (
    select cohorts.published, min(missing.first_year) - 1 as through
    from (select distinct year as published from cs_derived.kept_papers) as cohorts
    join cs_derived.missing_years as missing on missing.last_year >= cohorts.published
    group by cohorts.published
),

known as (
    select
        runs.paper_key,
        published,
        -- A run may open with a lump: the total of all earlier years, which is known for the year
        -- before.
        greatest(runs.first_year - 1, published) as first_year,
        least(runs.through, interruptions.through, calendar.last_year) as through,
        runs.opening,
        runs.years,
        runs.counts
    from runs
    left join interruptions using (published)
    cross join cs_derived.calendar
    where calendar.last_year is not null and runs.through is not null
)

select
    paper_key,
    published,
    cast(first_year - published + 1 as smallint) as first_age,
    cast(through - published + 1 as smallint) as last_age,
    case
        -- Uncited papers skip the UDF: they arrive in small batches, and each call has a fixed cost.
        when years is null then list_transform(generate_series(first_year, through), lambda year: opening)
        else running_totals(years, counts, opening, cast(first_year as integer), cast(through as integer))
    end as totals
from known
where through >= first_year
