-- The geometric mean of the citations at age 10 of a scholar's cited papers that have reached that age.
with yearly as (
    select
        scholar_key,
        year,
        count(*) as known,
        count(nullif(citations, 0)) as cited,
        -- Whole numbers add up exactly in any order, so ties stay ties.
        sum(cast(ln(nullif(citations, 0)) * 1e15 as bigint)) as logarithms
    from cs_derived.record_citations
    where age = 10
    group by scholar_key, year
),

due as (
    select scholar_key, published + 9 as year, papers from cs_derived.cohorts
),

summed as (
    select
        scholar_key,
        year,
        sum(due.papers) over so_far as papers,
        sum(known) over so_far as known,
        sum(cited) over so_far as cited,
        sum(logarithms) over so_far as logarithms
    from cs_derived.careers
    left join due using (scholar_key, year)
    left join yearly using (scholar_key, year)
    where is_covered
    window so_far as (partition by scholar_key order by year rows unbounded preceding)
)

select
    scholar_key,
    year,
    case when cited = 0 then 0 else round(exp(cast(logarithms as double) / 1e15 / cited), 9) end as value
from summed
where known = papers
