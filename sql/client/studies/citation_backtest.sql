-- name: summary
with scored as (
    select *, coalesce(z_score(actual, predicted, p16, p84), case when p16 = p84 then 'inf'::double end) as z
    from backtest
),

listed as (
    select
        protocol_place,
        place,
        protocol,
        model,
        kind,
        count(predicted) as papers,
        list(actual) as actual,
        list(predicted) as predicted,
        list(low) as low,
        list(high) as high,
        median(100 * (high - low) / greatest(actual, 1)) as width_pct,
        quantile_disc(z, 0.5) as median_z,
        avg((z <= 1)::integer) as z_within_1,
        avg((z <= 2)::integer) as z_within_2,
        median(weighted_ks) as weighted_ks
    from scored
    group by protocol_place, place, protocol, model, kind
)

select
    protocol,
    model,
    papers,
    mean_percentage_error(actual, predicted) as mean_pct_error,
    median_percentage_error(actual, predicted) as median_pct_error,
    interval_coverage(actual, low, high) as coverage,
    width_pct,
    interval_score(actual, low, high, 0.8) as interval_score,
    case when isfinite(median_z) then median_z end as median_z,
    z_within_1,
    z_within_2,
    weighted_ks,
    share_within(actual, predicted, 0.1) as within_10_pct,
    mae(actual, predicted) as mae,
    rmse(actual, predicted) as rmse,
    r_squared(actual, predicted) as r_squared,
    kind
from listed
order by protocol_place, place;

-- name: z
-- A wrong forecast whose interval has no width has no z-score, and counts as above every threshold.
with scored as (
    select *, z_score(actual, predicted, p16, p84) as score from backtest where p16 is not null
)

select
    protocol, model, step / 4 as z,
    avg(coalesce(score > step / 4, true)::integer) as share_above, count(*) as papers, kind
from scored
cross join range(41) as steps (step)
group by protocol_place, place, protocol, model, kind, step
order by protocol_place, place, step;

-- name: ks
select
    protocol, model, step / 50 as weighted_ks,
    avg((backtest.weighted_ks <= step / 50)::integer) as share_at_most, count(*) as papers, kind
from backtest
cross join range(51) as steps (step)
where backtest.weighted_ks is not null and model <> 'wsb uncalibrated'
group by protocol_place, place, protocol, model, kind, step
order by protocol_place, place, step;

-- name: bins
with binned as (
    select *, floor(2 * log2(actual)) as bin from backtest where actual > 0 and predicted is not null
)

select
    protocol,
    model,
    cast(ceil(2 ** (bin / 2)) as bigint) as actual_from,
    cast(ceil(2 ** ((bin + 1) / 2)) - 1 as bigint) as actual_to,
    count(*) as papers,
    avg(actual) as mean_actual,
    cast(sum(cast(predicted as hugeint)) / count(*) as double) as mean_predicted,
    quantile_cont(predicted, 0.25) as predicted_q1,
    median(predicted) as predicted_median,
    quantile_cont(predicted, 0.75) as predicted_q3,
    mean_actual between predicted_q1 and predicted_q3 as is_within_quartiles
from binned
group by protocol_place, place, protocol, model, bin
order by protocol_place, place, bin;

-- name: papers
select
    protocol,
    model,
    paper_id,
    age,
    cast(citations as bigint) as citations,
    cast(actual as bigint) as actual,
    predicted,
    low,
    high,
    z_score(actual, predicted, p16, p84) as z,
    weighted_ks
from backtest
join cs_derived.kept_papers using (paper_key)
order by protocol_place, place, paper_id;
