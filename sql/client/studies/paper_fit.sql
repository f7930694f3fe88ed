-- name: ages
with ages as (
    select paper_key, paper_id, cast(age as integer) as age, cast(year + age - 1 as integer) as year
    from cs_derived.kept_papers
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
