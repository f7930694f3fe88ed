-- One row per benchmark, scholar and career age, members or not: the sum over their papers so far
-- of the percentile at age 5, or at the paper's age if it is younger.
with sums as (
    select
        cohorts.benchmark_key,
        scholar_key,
        careers.year,
        sum(cohorts.papers) as papers,
        sum(cohorts.score) as score
    from cs_derived.careers
    join cs_derived.cohort_scores as cohorts using (scholar_key)
    where cohorts.age = least(careers.year - cohorts.published + 1, 5)
    group by cohorts.benchmark_key, scholar_key, careers.year
)

select
    benchmark_key,
    scholar_key,
    year,
    case
        when careers.is_covered and coalesce(sums.papers, 0) = careers.papers
            then cast(round(coalesce(sums.score, 0), 9) as double)
    end as p5_score
from cs_derived.careers
cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
left join sums using (benchmark_key, scholar_key, year)
