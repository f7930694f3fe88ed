-- One row per benchmark, with its definition and size.
with scholars as (
    select benchmark_key, count(*) as scholars
    from cs_derived.benchmark_scholars
    join cs_derived.career_spans using (scholar_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    left join cs_derived.clock_starts as clocks using (benchmark_key, scholar_key)
    cross join cs_derived.calendar
    where case when clock is null then career_spans.first_year else clocks.first_year end <= last_year
    group by benchmark_key
),

papers as (
    select benchmark_key, count(*) as papers
    from cs_derived.benchmark_papers
    join cs_derived.kept_papers using (paper_key)
    cross join cs_derived.calendar
    where year <= last_year
    group by benchmark_key
)

select
    benchmark,
    -- Members whose career had begun by the last year.
    coalesce(imports.scholars, scholars.scholars, 0) as scholars,
    coalesce(imports.papers, papers.papers, 0) as papers,  -- Its papers published by the last year.
    scholars_condition,  -- The SQL condition on scholars, if any.
    papers_condition,  -- The SQL condition on papers, if any.
    is_built_in,  -- True unless it was added or imported.
    papers_within,  -- The columns whose values a paper shares with its peers, if any.
    scholars_within,  -- The columns whose values a scholar shares with their peers, if any.
    counting,  -- Either full, or fractional: a paper's part is divided by its number of authors.
    uncited,  -- Either tied, or zero: a value of zero has the percentile 0.
    paper_score,  -- Which of a paper's percentiles is its score: p5, p10, mean, median, max, or latest, which is an estimate from totals.
    hindsight,  -- Whether a paper's score uses citations from after the year being ranked.
    aggregate,  -- How the papers' parts make p5_score: sum, mean or median.
    scored_through,  -- The last year with a p5_score. It is earlier in hindsight.
    (select coalesce(max(value), 'include') from cs_base.settings where name = 'self_citations')
        as self_citations,  -- Either include or exclude. It is a setting of the whole database.
    regexp_extract(imports.path, '[^/\\]*$')
        as imported_from,  -- The file it was imported from. It then has no members here.
    imports.last_year as imported_last_year,  -- The last year of the database that it came from.
    uses_totals as is_estimated,  -- Whether standings are estimated from totals, which is off by about 0.02 for current ones.
    clock,  -- The column of scholars that career years count from; NULL for the first paper.
    description,  -- How its members were chosen, where citesql chose them.
    paper_indicator  -- The further indicator whose percentile scores its papers; NULL for citations.
from cs_derived.benchmark_options
left join scholars using (benchmark_key)
left join papers using (benchmark_key)
left join cs_base.imports using (benchmark)
