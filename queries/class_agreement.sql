-- How often S_P5, S_c and S_h put a scholar in the same quarter (Tian and Ipeirotis, Fig. S1).
--
-- One row per age, two indicators and cell of their 4 by 4 table. Class 1 is below 0.25 and class 4
-- is 0.75 or more. `agreement` is the share on the table's diagonal, and `all_three` the share for
-- whom all three indicators agree. Only members with all three count.
--
-- $benchmark text = all: The peer group.
-- $age integer[]: A career age; repeat it for several. Without it, 5 and 30.
with classes as (
    select
        age,
        least(floor(p5_percentile * 4), 3) + 1 as p5,
        least(floor(citations_percentile * 4), 3) + 1 as citations,
        least(floor(h_index_percentile * 4), 3) + 1 as h_index
    from v1.scholar_percentiles
    where
        benchmark = $benchmark
        and list_contains(coalesce($age, [5, 30]), age)
        and p5_percentile + citations_percentile + h_index_percentile is not null
),

pairs as (
    select age, 'scholar' as indicator, 'citations' as other, p5 as class, citations as other_class from classes
    union all
    select age, 'scholar', 'h_index', p5, h_index from classes
    union all
    select age, 'citations', 'h_index', citations, h_index from classes
),

cells as (
    select age, indicator, other, class, other_class, count(*) as scholars
    from pairs
    group by age, indicator, other, class, other_class
),

tables as (
    select age, indicator, other, count(*) as total, avg(cast(class = other_class as integer)) as agreement
    from pairs
    group by age, indicator, other
),

unanimous as (
    select age, avg(cast(p5 = citations and p5 = h_index as integer)) as all_three
    from classes
    group by age
)

select
    age,
    indicator,
    other,
    class,
    other_class,
    coalesce(scholars, 0) as scholars,
    coalesce(scholars, 0) / total as share,
    agreement,
    all_three,
    $benchmark as benchmark
from tables
cross join range(1, 5) as own (class)
cross join range(1, 5) as others (other_class)
join unanimous using (age)
left join cells using (age, indicator, other, class, other_class)
order by age, indicator desc, other, class, other_class
