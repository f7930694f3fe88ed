-- One row per benchmark, indicator, group of scholars, career age and value that a member has: how
-- many peers are below it and level with it. Every scholar's percentile comes from these.
with counted as (
    -- Doubles hold these whole numbers exactly, and add faster than integers, whose sum is wider.
    select
        *,
        sum(cast(scholars as double)) over up_to_here as reached,
        lag(value) over up_to_here as previous_value
    from cs_derived.scholar_counts
    join (select benchmark_key, benchmark from cs_derived.benchmark_keys) as benchmarks using (benchmark_key)
    window up_to_here as (partition by benchmark_key, indicator, group_id, age order by value)
)

select
    benchmark,
    indicator,  -- Which of a scholar's values: p5_score, citations or h_index.
    age,  -- Career age in years; 1 is the year of the first paper.
    value,  -- The indicator's value.
    cast(reached as bigint) - scholars as below,  -- The peers with a lower value.
    scholars as level,  -- The peers with exactly this value.
    group_id,  -- A number that stands for the peers' group; 0 in a benchmark without groups.
    previous_value  -- The next lower value that a member has, if any.
from counted
