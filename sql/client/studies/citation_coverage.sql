-- name: groups
with placed as (
    select
        *,
        citations >= greatest(quantile_cont(citations, 0.99) over forecast, 1) as is_top,
        actual >= greatest(quantile_cont(actual, 0.99) over forecast, 1) as ends_top
    from outcomes
    window forecast as (partition by cut, horizon)
),

bands as (
    select youngest, lead(youngest) over (order by youngest) - 1 as oldest
    from unnest(cast($bands as integer[])) as starts (youngest)
),

grouped as (
    select -3 as place, 'all' as papers, * from placed
    union all
    select -2 as place, 'top 1%' as papers, * from placed where is_top
    union all
    select -1 as place, 'top 1% in hindsight' as papers, * from placed where ends_top
    union all
    select
        youngest as place,
        case
            when oldest is null then concat('age ', youngest, ' and over')
            when oldest = youngest then concat('age ', youngest)
            else concat('age ', youngest, ' to ', oldest)
        end as papers,
        placed.*
    from placed
    join bands on age between youngest and coalesce(oldest, age)
    where citations >= $min_citations
)

select
    horizon,
    papers,
    count(*) as cases,
    avg((actual between low and high)::integer) as coverage,
    avg((actual < low)::integer) as share_below,
    avg((actual > high)::integer) as share_above,
    median(100 * (high - low) / greatest(actual, 1)) as width_pct,
    median(100 * abs(predicted - actual) / nullif(actual, 0)) as median_pct_error,
    array_to_string(list_sort(list(distinct cut)), ', ') as cuts
from grouped
group by horizon, place, papers
order by horizon, place;
