-- name: counts
with ages as (
    select paper_key, ages.age, ages.citations
    from cs_derived.paper_ages as ages
    join fits using (paper_key)
    where ages.age <= fits.age
),

members as (
    select paper_key, 'equal fitness' as selection from fits where abs(fitness - $fitness) <= $tolerance
    union all
    select paper_key, 'equal early citations'
    from ages
    where age = $early_age and citations between $early_from and $early_to
)

select selection, shown as venue, age, citations, count(*) as papers
from members
join cs_derived.papers_with_standard_columns using (paper_key)
join ages using (paper_key)
cross join unnest(case when $by_venue then ['(all)', venue] else ['(all)'] end) as venues (shown)
group by selection, shown, age, citations;

-- name: spread
-- Sums of whole numbers, which no order of rows can change.
with sums as (
    select
        selection,
        venue,
        age,
        sum(papers) as n,
        sum(papers * citations) as total,
        sum(cast(papers as hugeint) * citations * citations) as squares
    from counts
    group by selection, venue, age
)

select
    selection,
    venue,
    age,
    cast(n as bigint) as papers,
    total / n as mean_citations,
    sqrt((n * squares - total * total) / nullif(n * (n - 1), 0)) as deviation,
    deviation / nullif(mean_citations, 0) as variation
from sums
order by selection desc, venue, age;

-- name: distributions
select
    selection,
    venue,
    age,
    citations,
    papers,
    papers / sum(papers) over (partition by selection, venue, age) as share
from counts
order by selection desc, venue, age, citations;
