-- One row per benchmark, member and pair of career ages: S_P5(age | from_age), which counts only
-- the papers published after from_age. A member with none scores 0 and stays in the ranking.
with periods as (
    select
        members.benchmark_key,
        scholar_key,
        earlier.age as from_age,
        earlier.year as from_year,
        later.age,
        later.year,
        later.is_covered,
        later.papers - earlier.papers as papers
    from cs_derived.careers as earlier
    join cs_derived.careers as later using (scholar_key)
    join cs_derived.benchmark_scholars as members using (scholar_key)
    where earlier.age < later.age
),

scores as (
    select
        periods.benchmark_key,
        periods.scholar_key,
        periods.from_age,
        periods.age,
        periods.papers,
        case
            when periods.is_covered and coalesce(sum(cohorts.papers), 0) = periods.papers
                then round(cast(coalesce(sum(cohorts.score), 0) as double) / 1e17, 9)
        end as p5_score
    from periods
    left join cs_derived.contributions as cohorts
        on cohorts.benchmark_key = periods.benchmark_key
        and cohorts.scholar_key = periods.scholar_key
        and cohorts.published > periods.from_year
        and cohorts.year = periods.year
    group by periods.benchmark_key, periods.scholar_key, periods.from_age, periods.age, periods.papers, periods.is_covered
)

select
    benchmarks.benchmark,
    scholars.scholar_id,
    from_age,  -- The career age after which papers count.
    age,  -- The career age at which they are scored.
    papers,  -- Papers published after from_age, up to age.
    p5_score,  -- The sum of those papers' percentiles at age 5, or at their age if younger.
    case when p5_score is not null then
        (rank() over (partition by benchmark, from_age, age order by p5_score nulls last) - 1
        + count(*) over (partition by benchmark, from_age, age order by p5_score nulls last range current row) / 2)
        / count(p5_score) over (partition by benchmark, from_age, age)
    end as p5_percentile,  -- S_P5(age | from_age), from 0 to 1.
    count(p5_score) over (partition by benchmark, from_age, age) as peers  -- Members with a known score for these two ages.
from scores
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
join cs_derived.scholar_keys as scholars using (scholar_key)
