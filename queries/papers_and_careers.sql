-- The papers published and the careers begun in each year (Tian and Ipeirotis, Fig. S5).
--
-- $benchmark text = all: The peer group.
-- $span integer = 1: The years to a row, such as 10 for decades.
with events as (
    select benchmark_key, year, 1 as papers, 0 as careers
    from cs_derived.benchmark_papers
    join cs_derived.kept_papers using (paper_key)
    union all
    select benchmark_key, year, 0, 1
    from cs_derived.benchmark_scholars
    join cs_derived.careers using (scholar_key)
    where age = 1
),

periods as (
    select year - year % $span as first_year, sum(papers) as papers, sum(careers) as careers
    from events
    join cs_derived.benchmark_keys using (benchmark_key)
    where
        benchmark = $benchmark
        and year <= (select last_year from v1.corpus)
        and case when $span > 0 then true else error('--span must be 1 or more.') end
    group by first_year
),

every_period as (
    select unnest(generate_series(min(first_year), max(first_year), $span)) as first_year from periods
)

select
    cast(first_year as integer) as first_year,
    cast(coalesce(papers, 0) as bigint) as papers,
    cast(coalesce(careers, 0) as bigint) as careers,
    $benchmark as benchmark
from every_period
left join periods using (first_year)
order by first_year
