-- Where members fall on a grid of earlier against later percentile (Tian and Ipeirotis, Figs. 7
-- and S6).
--
-- One row per pair of ages and occupied cell, which is given by its centre. `stability` has the
-- fitted lines.
--
-- $benchmark text = all: The peer group.
-- $indicator text = paper: One of paper, scholar, future, citations and h_index.
-- $from_age integer[]: An earlier age; repeat it for several. Without it, 5, 10, 15, 20 and 25.
-- $age integer[]: A later age; repeat it for several. Without it, 10, 15, 20, 25 and 30.
-- $first_year integer: Only papers published, and careers begun, in this year.
-- $bins integer = 20: The cells along each side of the grid.
with cells as (
    select
        from_age,
        age,
        (least(floor(earlier * $bins), $bins - 1) + 0.5) / $bins as earlier,
        (least(floor(later * $bins), $bins - 1) + 0.5) / $bins as later
    from cs_derived.percentile_pairs
    where
        benchmark = $benchmark
        and indicator = $indicator
        and list_contains(coalesce($from_age, [5, 10, 15, 20, 25]), from_age)
        and list_contains(coalesce($age, [10, 15, 20, 25, 30]), age)
        and ($first_year is null or first_year = $first_year)
        and case when $bins > 0 then true else error('--bins must be 1 or more.') end
    union all by name
    select error('--indicator takes paper, scholar, future, citations or h_index.') as age
    where $indicator not in ('paper', 'scholar', 'future', 'citations', 'h_index')
)

select
    from_age,
    age,
    earlier,
    later,
    count(*) as cases,
    count(*) / sum(count(*)) over (partition by from_age, age) as share,
    $indicator as indicator,
    $benchmark as benchmark
from cells
group by from_age, age, earlier, later
order by from_age, age, earlier, later
