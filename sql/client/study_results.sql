-- These also run on the files of earlier releases, so they read only the scores and the public views.

-- name: benchmarks
select distinct benchmark from cs_results.prediction_scores;

-- name: set_aside
create or replace temp table earlier_scores as from cs_results.prediction_scores;

-- name: emptied
select benchmark, count(*)
from earlier_scores
anti join cs_results.prediction_scores using (benchmark)
group by benchmark
order by benchmark;

-- name: put_back
insert into cs_results.prediction_scores by name from earlier_scores where benchmark = $benchmark;

-- name: digests
-- The targets and features come from the members, and from every paper by one of their authors.
-- Casts and rounding keep a digest the same when only a type or the order of a sum has changed.
with member_papers as (
    select distinct paper_id from v1.paper_percentiles where benchmark = $benchmark
),

careers as (
    select * from v1.scholar_percentiles where benchmark = $benchmark
),

authored as (
    select *
    from v1.authorships
    where scholar_id in (
        select scholar_id from careers
        union
        select scholar_id from v1.authorships semi join member_papers using (paper_id)
    )
),

papers as (
    select paper_id from member_papers union select paper_id from authored
),

hashes as (
    select 'authorships' as part, hash(paper_id, scholar_id, in_record) as hashed from authored
    union all
    select 'papers', hash(paper_id, cast(year as bigint))
    from v1.papers
    semi join papers using (paper_id)
    union all
    select 'standings', hash(paper_id, is_member, cast([age, citations, round(percentile, 9)] as double[]))
    from v1.paper_standings
    semi join papers using (paper_id)
    where benchmark = $benchmark
    union all
    select 'careers', hash(scholar_id, cast([
        age, year, papers, citations, h_index, round(p5_score, 9),
        round(p5_percentile, 9), round(citations_percentile, 9), round(h_index_percentile, 9)
    ] as double[]))
    from careers
    union all
    select 'later work', hash(scholar_id, cast([from_age, age, round(p5_percentile, 9)] as double[]))
    from v1.scholar_future_percentiles
    where benchmark = $benchmark
    union all
    select 'last year', hash(cast(last_year as bigint)) from v1.corpus
)

select part, sum(hashed) from hashes group by part order by part;
