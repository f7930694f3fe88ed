-- What each of a scholar's papers adds to their p5_score.
--
-- The contributions add up to the score. By default a paper adds its percentile at age 5. A
-- younger one adds its percentile so far, and is marked provisional. An uncited paper adds more
-- than 0, because ties share a rank, unless the benchmark has --uncited zero.
--
-- $scholar text required: The scholar's id or name.
-- $benchmark text = all: The peer group.
-- $age integer: The score at this career age instead of the current one.
with parts as (
    select parts.*
    from v1.scholar_papers as parts
    join cs_derived.benchmark_keys using (benchmark)
    where
        benchmark = $benchmark
        and scholar_id = $scholar
        and case when $age is null then year = scored_through else age = $age end
)

select
    paper_id,
    published as year,
    citations,
    percentile,
    contribution,
    papers.title,
    scored_at_age,
    is_provisional,
    case when count(contribution) over () = count(*) over () then
        contribution / nullif(sum(cast(contribution as decimal(16, 15))) over (), 0)
    end as share_of_score,
    peers,
    percentile_low,
    percentile_high,
    (select is_incomplete from v1.scholars where scholar_id = $scholar) as is_incomplete,
    coalesce(papers.doi, nullif(regexp_extract(lower(paper_id), '^10\.[0-9]{4,}/.+'), '')) as doi,
    papers.author_count,
    (select uses_totals from cs_derived.benchmark_options where benchmark = $benchmark) as is_estimated
from parts
left join (select paper_id, title, doi, author_count from cs_derived.paper_columns) as papers using (paper_id)
order by contribution desc nulls last, percentile desc nulls last, paper_id
