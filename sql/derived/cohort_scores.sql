-- One row per benchmark, scholar and year in which they published: the sum of that year's papers'
-- percentiles at each of their first five ages, or NULL if one is unknown. The unit is 1e-17:
-- whole numbers add up exactly, so no score depends on the order of rows or threads.
-- stored: no
with scores as (
    select benchmark_key, age, citations, cast(percentile * 1e17 as decimal(18, 0)) as score
    from v1.citation_percentiles
    join cs_derived.benchmark_keys using (benchmark)
    where age <= 5
),

early_counts as (
    select
        authored.scholar_key,
        authored.published,
        case when first_age <= 1 then totals[2 - first_age] end as at_1,
        case when first_age <= 2 then totals[3 - first_age] end as at_2,
        case when first_age <= 3 then totals[4 - first_age] end as at_3,
        case when first_age <= 4 then totals[5 - first_age] end as at_4,
        totals[6 - first_age] as at_5
    from cs_derived.paper_histories
    join cs_derived.authored using (paper_key)
    where authored.in_record and first_age <= 5
),

sums as (
    select
        benchmarks.benchmark_key,
        scholar_key,
        published,
        sum(s1.score) as sum_1, count(s1.score) as known_1,
        sum(s2.score) as sum_2, count(s2.score) as known_2,
        sum(s3.score) as sum_3, count(s3.score) as known_3,
        sum(s4.score) as sum_4, count(s4.score) as known_4,
        sum(s5.score) as sum_5, count(s5.score) as known_5
    from early_counts
    cross join (select benchmark_key from cs_derived.benchmark_keys) as benchmarks
    left join scores as s1 on s1.age = 1 and s1.citations = at_1 and s1.benchmark_key = benchmarks.benchmark_key
    left join scores as s2 on s2.age = 2 and s2.citations = at_2 and s2.benchmark_key = benchmarks.benchmark_key
    left join scores as s3 on s3.age = 3 and s3.citations = at_3 and s3.benchmark_key = benchmarks.benchmark_key
    left join scores as s4 on s4.age = 4 and s4.citations = at_4 and s4.benchmark_key = benchmarks.benchmark_key
    left join scores as s5 on s5.age = 5 and s5.citations = at_5 and s5.benchmark_key = benchmarks.benchmark_key
    group by benchmarks.benchmark_key, scholar_key, published
)

select
    benchmark_key,
    scholar_key,
    published,
    cast(papers as integer) as papers,
    case when known_1 = papers then sum_1 end as at_1,
    case when known_2 = papers then sum_2 end as at_2,
    case when known_3 = papers then sum_3 end as at_3,
    case when known_4 = papers then sum_4 end as at_4,
    case when known_5 = papers then sum_5 end as at_5
from sums
join cs_derived.cohorts using (scholar_key, published)
