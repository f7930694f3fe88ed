-- name: paper_fit
with ages as (
    select paper_key, paper_id, cast(age as integer) as age, cast(year + age - 1 as integer) as year
    from cs_derived.paper_keys
    cross join range(1, $last_age + 1) as ages (age)
    where paper_key = (select paper_key from fits)
),

observed as (
    select age, citations from cs_derived.paper_ages where paper_key = (select paper_key from fits)
)

select
    ages.age,
    ages.year,
    observed.citations - case when ages.age = 1 then 0 else earlier.citations end as yearly_citations,
    observed.citations,
    wsb_curve(ages.age - 0.5, fitness, immediacy, longevity, $m) as fitted,
    envelope.predicted,
    envelope.low,
    envelope.high,
    envelope.p16,
    envelope.p84,
    forecasts.citations as forecast,
    forecasts.low as forecast_low,
    forecasts.high as forecast_high,
    ages.age <= fits.age as is_fitted,
    fits.status,
    fitness,
    immediacy,
    longevity,
    ultimate_impact,
    paper_id
from ages
join fits using (paper_key)
left join observed on observed.age = ages.age
left join observed as earlier on earlier.age = ages.age - 1
left join envelope on envelope.age = ages.age
left join cs_results.citation_forecasts as forecasts
    on forecasts.paper_key = ages.paper_key and forecasts.age = ages.age
order by ages.age;

-- name: collapse_points
select
    paper_key,
    ages.age,
    (ln(ages.age - 0.5) - immediacy) / longevity as rescaled_time,
    ln(1 + ages.citations / $m) / fitness as rescaled_citations
from fits
join cs_derived.paper_ages as ages using (paper_key)
where ages.age <= fits.age and fitness > 0;

-- name: collapse_bins
select
    round(rescaled_time * 4) / 4 + 0 as rescaled_time,
    count(*) as points,
    median(rescaled_citations) as rescaled_citations,
    phi(median(points.rescaled_time)) as universal_curve,
    quantile_cont(rescaled_citations, 0.25) as q1,
    quantile_cont(rescaled_citations, 0.75) as q3,
    rmse(list(rescaled_citations), list(phi(points.rescaled_time))) as rmse
from points
group by round(points.rescaled_time * 4) / 4 + 0
order by 1;

-- name: collapse_papers
select paper_id, age, rescaled_time, rescaled_citations, phi(rescaled_time) as universal_curve
from points
join cs_derived.paper_keys using (paper_key)
order by paper_id, age;

-- name: fit_distributions
with fitted as (
    select
        venue,
        case when $by_year then year end as year,
        unnest(['fitness', 'immediacy', 'longevity']) as parameter,
        unnest([fitness, immediacy, longevity]) as value
    from fits
    join cs_derived.paper_facts using (paper_key)
    where fitness is not null
),

bins as (
    select venue, year, parameter, floor(value / $width) as bin, count(*) as papers
    from fitted
    group by venue, year, parameter, bin
)

select
    venue,
    year,
    parameter,
    bin * $width as bin_from,
    (bin + 1) * $width as bin_to,
    papers,
    papers / sum(papers) over histogram / $width as density,
    cast(sum(papers) over histogram as bigint) as group_papers
from bins
window histogram as (partition by venue, year, parameter)
qualify group_papers >= $min_papers
order by group_papers desc, venue, year, parameter, bin;

-- name: convergence_counts
with ages as (
    select paper_key, ages.age, ages.citations
    from cs_derived.paper_ages as ages
    join fits using (paper_key)
    where ages.age <= fits.age
),

members as (
    select paper_key, 'equal fitness' as selection from fits where abs(fitness - $fitness) <= $tolerance
    union all
    select paper_key, 'equal early citations'
    from ages
    where age = $early_age and citations between $early_from and $early_to
)

select selection, shown as venue, age, citations, count(*) as papers
from members
join cs_derived.paper_facts using (paper_key)
join ages using (paper_key)
cross join unnest(case when $by_venue then ['(all)', venue] else ['(all)'] end) as venues (shown)
group by selection, shown, age, citations;

-- name: convergence_spread
-- Sums of whole numbers, which no order of rows can change.
with sums as (
    select
        selection,
        venue,
        age,
        sum(papers) as n,
        sum(papers * citations) as total,
        sum(cast(papers as hugeint) * citations * citations) as squares
    from counts
    group by selection, venue, age
)

select
    selection,
    venue,
    age,
    cast(n as bigint) as papers,
    total / n as mean_citations,
    sqrt((n * squares - total * total) / nullif(n * (n - 1), 0)) as deviation,
    deviation / nullif(mean_citations, 0) as variation
from sums
order by selection desc, venue, age;

-- name: convergence_distributions
select
    selection,
    venue,
    age,
    citations,
    papers,
    papers / sum(papers) over (partition by selection, venue, age) as share
from counts
order by selection desc, venue, age, citations;

-- name: volumes
-- One row per venue and year, with the mean history of the papers that are known for the longest.
with chosen as (
    select paper_key, venue, published as year, last_age, totals
    from cs_derived.paper_histories
    join cs_derived.paper_facts using (paper_key)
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

-- name: journals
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
