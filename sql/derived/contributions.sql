-- One row per benchmark, scholar, year in which they published and year since: the sum of the
-- known parts of that year's papers, in units of 1e-17. For a median each paper has its own row.
-- stored: no
with cohorts as (
    select
        benchmark_key,
        parts.benchmark,
        scholar_key,
        is_member,
        published,
        year,
        through,
        count(*) as papers,
        sum(part) as score
    from cs_derived.score_parts as parts
    join cs_derived.benchmark_keys using (benchmark_key)
    where part is not null
    group by
        benchmark_key, parts.benchmark, scholar_key, is_member, published, year, through,
        case when aggregate = 'median' then paper_key end
)

select
    benchmark_key,
    benchmark,
    scholar_key,
    is_member,
    published,
    cast(unnest(generate_series(year, through)) as integer) as year,
    papers,
    score
from cohorts
