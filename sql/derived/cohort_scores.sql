-- One row per benchmark, scholar and year in which they published: what that year's papers add to
-- the score at each of their first five ages, or NULL if a percentile is unknown. Decimals add up
-- exactly, so no score depends on the order of rows or threads.
with scores as (
    select
        benchmarks.benchmark_key,
        percentiles.age,
        percentiles.citations,
        cast(percentiles.percentile as decimal(16, 15)) as score
    from v1.citation_percentiles as percentiles
    join cs_derived.benchmark_keys as benchmarks using (benchmark)
    where percentiles.age <= 5 and percentiles.percentile is not null
),

early_ages as (
    select
        paper_key,
        cast(unnest(generate_series(first_age, least(last_age, 5))) as integer) as age,
        unnest(list_slice(totals, 1, 6 - first_age)) as citations
    from cs_derived.paper_histories
    where first_age <= 5
),

sums as (
    select
        scores.benchmark_key,
        authored.scholar_key,
        authored.published,
        age,
        count(*) as papers,
        sum(scores.score) as score
    from early_ages
    join cs_derived.authored using (paper_key)
    join scores using (age, citations)
    where authored.in_record
    group by scores.benchmark_key, authored.scholar_key, authored.published, age
)

select benchmark_key, scholar_key, published, age, cast(papers as integer) as papers, score
from sums
