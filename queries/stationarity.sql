-- S_P5 at one career age, by the year the career began (Tian and Ipeirotis, Fig. 3).
--
-- If generations are comparable, every row centres on 0.5. `trend` is the change in S_P5 for each
-- later starting year, fitted over all the scholars.
--
-- $benchmark text = all: The peer group.
-- $age integer = 10: The career age.
-- $span integer = 1: The starting years to a row, such as 10 for decades.
with scholars as (
    select coalesce(clocks.first_year, spans.first_year) as began, p5_percentile, age_counts_from
    from v1.scholar_percentiles
    join (select scholar_id, scholar_key from cs_derived.kept_scholars) as ids using (scholar_id)
    join (select benchmark, benchmark_key from cs_derived.benchmark_keys) as keys using (benchmark)
    join cs_derived.career_spans as spans using (scholar_key)
    left join cs_derived.clock_starts as clocks using (benchmark_key, scholar_key)
    where
        benchmark = $benchmark
        and age = $age
        and p5_percentile is not null
        and case when $span > 0 then true else error('--span must be 1 or more.') end
),

overall as (
    select case when min(began) < max(began) then regr_slope(p5_percentile, began) end as trend
    from scholars
)

select
    cast(began - began % $span as integer) as first_year,
    count(*) as scholars,
    round(avg(p5_percentile), 8) as mean,
    min(p5_percentile) as lowest,
    quantile_cont(p5_percentile, 0.25) as lower_quartile,
    median(p5_percentile) as median,
    quantile_cont(p5_percentile, 0.75) as upper_quartile,
    max(p5_percentile) as highest,
    round(trend, 8) as trend,
    $age as age,
    $benchmark as benchmark,
    any_value(age_counts_from) as age_counts_from
from scholars
cross join overall
group by first_year, trend
order by first_year
