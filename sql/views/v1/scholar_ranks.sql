-- One row per benchmark, indicator, group of scholars, career age and value that any scholar has:
-- S_P5, S_c or S_h, as the window function gives it. Every scholar's percentile comes from here.
with tallies as (
    -- Doubles hold these whole numbers exactly, and add up faster than integers.
    select * replace (cast(scholars as double) as scholars) from cs_derived.scholar_tallies
),

counted as (
    select
        benchmark,
        uncited,
        indicator,
        group_id,
        age,
        value,
        case when value is not null then cast(sum(scholars) over (same_age order by value) - scholars as bigint) end
            as below,
        case when value is not null then cast(scholars as bigint) end as level,
        cast(sum(scholars) over same_age as bigint) as peers,
        cast(sum(case when indicator = 'citations' then scholars * value end) over same_age as bigint)
            as peers_citations
    from tallies
    join cs_derived.benchmark_keys using (benchmark_key)
    window same_age as (partition by benchmark, indicator, group_id, age)
)

select
    benchmark,
    indicator,  -- Which of a scholar's values: p5_score, citations or h_index.
    group_id,  -- A number that stands for the peers' group; 0 in a benchmark without groups.
    age,  -- Career age in years; 1 is the year of the first paper, or of the benchmark's clock. Leave does not count.
    value,  -- The indicator's value; NULL for those whose value is unknown.
    below,  -- The peers with a lower value.
    level,  -- The peers with exactly this value.
    peers,  -- Members, of the same group, with a known value at this career age.
    -- From 0 to 1: the share of peers with a lower value, plus half the share with the same.
    case
        when uncited = 'zero' and value = 0 and peers > 0 then 0
        else (below + level / 2) / nullif(peers, 0)
    end as percentile,
    peers_citations  -- For the indicator citations, the peers' citations together.
from counted
