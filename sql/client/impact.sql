-- name: histories
with latest as (
    select paper_key, max(first_age) as first_age
    from cs_derived.paper_histories
    where
        ($year is null or published + first_age - 1 <= $year)
        and (
            $benchmark = 'all' or paper_key in (
                select paper_key
                from cs_derived.benchmark_papers
                join cs_derived.benchmark_keys using (benchmark_key)
                where benchmark = $benchmark
            )
        )
        and ($paper is null or paper_key in (select paper_key from cs_derived.kept_papers where paper_id = $paper))
        and (
            $venues is null or paper_key in (
                select paper_key
                from cs_derived.papers_with_standard_columns
                where list_contains(cast($venues as varchar[]), venue)
            )
        )
    group by paper_key
),

cut as (
    select
        paper_key,
        published,
        first_age,
        case when $year is null then totals else totals[:$year - published - first_age + 2] end as totals
    from cs_derived.paper_histories
    semi join latest using (paper_key, first_age)
)

select paper_key, published, first_age, totals
from cut
order by published, first_age, len(totals), totals[-1], totals;

-- name: sample
-- At most $most latest histories, evenly spaced in the order of `histories`. That order uses neither
-- keys nor ids, so every engine picks the same ones. Only the strata that contain a pick are sorted.
with latest as not materialized (
    select published, first_age, last_age, list_max(totals) as citations, totals
    from cs_derived.paper_histories as runs
    anti join (select paper_key, first_age as later_age from cs_derived.paper_histories where first_age > 1) as later
        on runs.paper_key = later.paper_key and runs.first_age < later.later_age
),

strata as (
    select
        published,
        first_age,
        last_age,
        citations,
        count(*) as papers,
        cast(sum(count(*)) over (order by published, first_age, last_age, citations) - count(*) as bigint) as passed,
        cast(ceil(sum(count(*)) over () / $most) as bigint) as step
    from latest
    group by published, first_age, last_age, citations
),

histories as (
    select published, first_age, totals, step, passed, count(*) as copies
    from latest
    join strata using (published, first_age, last_age, citations)
    where (passed + step - 1) % step + papers >= step
    group by published, first_age, totals, step, passed
),

placed as (
    select *, cast(passed + sum(copies) over (partition by passed order by totals) as bigint) as reached
    from histories
)

select
    unnest(generate_series((reached - copies + step - 1) // step, (reached - 1) // step)) as paper_key,
    published,
    first_age,
    totals
from placed
where (reached - 1) % step < copies
order by paper_key;

-- name: batches
-- The ends of ranges of keys that hold about $size histories each.
select min(paper_key), max(paper_key)
from (select paper_key, (dense_rank() over (order by paper_key) - 1) // $size as batch from cs_derived.paper_histories)
group by batch
order by batch;

-- name: batch
with runs as not materialized (from cs_derived.paper_histories where paper_key between $first and $last)

select paper_key, published, first_age, totals
from runs
anti join (select paper_key, first_age as later_age from runs where first_age > 1) as later
    on runs.paper_key = later.paper_key and runs.first_age < later.later_age;

-- name: venues
select distinct venue from v1.papers where venue is not null order by venue;

-- name: store_prior
insert into cs_results.citation_prior values (
    $m, $fitness_shape, $fitness_rate, $immediacy_mean, $immediacy_sd,
    $log_longevity_mean, $log_longevity_sd, $correlation, $overdispersion
);

-- name: prior
select * from cs_results.citation_prior;

-- name: store_unknown
insert into cs_results.paper_fits by name
select paper_key, 'unknown' as status
from cs_derived.kept_papers
anti join cs_derived.paper_histories using (paper_key);

-- name: statuses
select status, count(*) from cs_results.paper_fits group by status order by status <> 'ok', status;

-- name: earliest_end
-- The first year in which a paper's history stops.
select min(year + age - 1)
from cs_results.paper_fits
join cs_derived.kept_papers using (paper_key);

-- name: store_ultimate
insert into cs_results.citation_forecasts by name
select
    paper_key,
    case when ultimate_impact is not null then greatest(round(ultimate_impact), dated.citations) end as citations,
    case when ultimate_impact is not null then greatest(round(ultimate_low), dated.low) end as low,
    case when ultimate_impact is not null then greatest(round(ultimate_high), dated.high) end as high,
    'wsb' as model,
    false as is_calibrated
from cs_results.paper_fits
join (
    select paper_key, max(citations) as citations, max(low) as low, max(high) as high
    from cs_results.citation_forecasts
    group by paper_key
) as dated using (paper_key);

-- name: forecast_years
select year, model, count(*), count(*) filter (not is_calibrated), count(*) - count(citations)
from cs_results.citation_forecasts
group by year, model
order by year nulls last;
