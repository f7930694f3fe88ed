-- One row per exact ranking and set of career years: how far the estimate from totals is from it.
with pairs as (
    select
        trim(exact.benchmark) as compared_with,
        exact.is_current,
        age,
        estimate.p5_percentile as estimated,
        exact.p5_percentile as actual
    from v1.scholar_standings as estimate
    join v1.scholar_standings as exact using (scholar_id, age)
    where
        estimate.benchmark = ' estimate'
        and exact.benchmark <> ' estimate'
        and exact.is_member
        and exact.peers >= $peers
        and estimate.p5_percentile + exact.p5_percentile is not null
),

sets as (
    select 'current' as career_years, * from pairs where is_current
    union all
    select 'all from age 3', * from pairs where age >= 3
)

select
    compared_with,
    career_years,
    count(*) as standings,
    round(avg(abs(estimated - actual)), 6) as mean_distance,
    round(avg(estimated - actual), 6) as bias,
    round(quantile_cont(abs(estimated - actual), 0.9), 6) as distance_90,
    $benchmark as benchmark
from sets
group by compared_with, career_years
order by compared_with desc, career_years desc
