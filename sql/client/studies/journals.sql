-- name: volumes
-- One row per venue and year, with the mean history of the papers that are known for the longest.
with chosen as (
    select paper_key, venue, published as year, last_age, totals
    from cs_derived.paper_histories
    join cs_derived.papers_with_standard_columns using (paper_key)
    join cs_derived.benchmark_papers using (paper_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where
        benchmark = $benchmark
        and first_age = 1
        and ($venues is null or list_contains(cast($venues as varchar[]), venue))
    qualify last_age = max(last_age) over (partition by venue, published)
),

by_age as (
    select venue, year, age, count(*) as papers, avg(citations) as mean
    from (
        select venue, year, unnest(generate_series(1, last_age)) as age, unnest(totals) as citations
        from chosen
    )
    group by venue, year, age
)

select venue, cast(year as integer) as year, max(papers) as papers, list(mean order by age) as means
from by_age
group by venue, year
order by count(*), venue, year;

-- name: impact_factors
with calendar as (
    select
        later.venue,
        later.year,
        sum(round(earlier.papers * (
            earlier.means[later.year - earlier.year + 1] - earlier.means[later.year - earlier.year]
        ))) / sum(earlier.papers) as calendar_impact_factor
    from volumes as later
    join volumes as earlier
        on earlier.venue is not distinct from later.venue and later.year - earlier.year in (1, 2)
    group by later.venue, later.year
    having bool_and(len(earlier.means) > later.year - earlier.year)
)

select
    volumes.venue,
    volumes.year,
    papers,
    fitness,
    immediacy,
    longevity,
    ultimate_impact,
    impact_time,
    impact_factor(fitness, immediacy, longevity, $m) as predicted_impact_factor,
    (means[3] - means[1]) / 2 as observed_impact_factor,
    calendar_impact_factor,
    2 * predicted_impact_factor / nullif(ultimate_impact, 0) as impact_factor_share,
    status,
    age
from volumes
join fits using (paper_key)
left join calendar on calendar.venue is not distinct from volumes.venue and calendar.year = volumes.year
order by volumes.venue, volumes.year;
