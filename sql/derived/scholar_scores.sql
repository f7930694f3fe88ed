-- One row per benchmark, scholar and career age, members or not. The score is NULL unless every
-- paper so far has a known part in it.
with sums as (
    select benchmark_key, scholar_key, year, sum(papers) as papers, sum(score) as score
    from cs_derived.contributions
    group by benchmark_key, scholar_key, year
)

select
    benchmark_key,
    scholar_key,
    year,
    case
        when careers.is_covered and coalesce(sums.papers, 0) = careers.papers
            then round(cast(coalesce(sums.score, 0) as double) / 1e17, 9)
    end as p5_score
from cs_derived.careers
cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
left join sums using (benchmark_key, scholar_key, year)
