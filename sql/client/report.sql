-- name: benchmark
select * from v1.benchmarks where benchmark = $benchmark;

-- name: corpus
select last_year, is_last_year_stated, export_year, is_simulated from v1.corpus;

-- name: sources
-- Per-author exports can number hundreds, so files that are alike share a row.
select
    provider,
    layout,
    covers_from,
    covers_through,
    count(*) as files,
    min(regexp_extract(source, '[^/\\]*$')) as first_file,
    cast(max(loaded_at) as date) as loaded_on
from v1.sources
group by provider, layout, covers_from, covers_through
order by provider, layout, covers_from, covers_through;

-- name: shared_problems
-- Those of no one paper or scholar, which may touch everybody's standing.
select kind, count(*) as problems, arg_min(action, (subject, action)) as action
from v1.data_problems
where paper_id is null and scholar_id is null and (source is not null or subject = $benchmark)
group by kind
order by kind;

-- name: venues
select paper_id, venue
from v1.papers
where venue is not null and paper_id in (select paper_id from v1.authorships where scholar_id = $scholar);

-- name: has_forecasts
select exists (select 1 from cs_results.forecast_plans);
