-- One row per benchmark, scholar and career age, members or not. The score is NULL unless every
-- paper so far has a known part in it. Plain benchmarks are summed together, in one pass.
-- after: cs_derived.summed_parts, cs_derived.contributions
with plain as (
    select benchmark_key, row_number() over (order by benchmark_key) as place
    from cs_derived.benchmark_keys
    where is_plain
),

tables as (
    select list({'benchmark': benchmark_key, 'age': age, 'citations': citations, 'score': score}) as scores
    from plain
    left join (select * from cs_derived.age_scores where age <= 5) as young using (benchmark_key)
    having count(*) > 0
),

batches as (
    select list({
        'scholar': scholar_key,
        'published': cast(authored.published as integer),
        'first_age': cast(first_age as integer),
        'totals': totals[1:6 - first_age]
    }) as papers
    from cs_derived.paper_histories
    join cs_derived.authored using (paper_key)
    where authored.in_record and first_age <= 5
    group by scholar_key // 1024
),

summed as (
    select unnest(score_totals(papers, scores, 5, last_year)) as so_far
    from batches
    cross join tables
    cross join cs_derived.calendar
),

sums as (
    select
        benchmark_key,
        scholar_key,
        careers.year,
        careers.papers,
        careers.is_covered,
        coalesce(so_far.papers, 0) as known,
        so_far.sums[place] as total
    from cs_derived.careers
    left join summed on so_far.scholar = scholar_key and so_far.year = careers.year
    cross join plain
    /* summed parts */
),

medians as (
    select 0 as benchmark_key, 0 as scholar_key, 0 as year, 0e0 as middle
    where false
    /* median parts */
)

select
    benchmark_key,
    scholar_key,
    year,
    case
        when is_covered and known = papers and year <= scored_through
            then score_of(aggregate, total, middle, papers)
    end as p5_score
from sums
join cs_derived.benchmark_keys using (benchmark_key)
left join medians using (benchmark_key, scholar_key, year)
