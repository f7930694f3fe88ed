-- name: benchmark
select * from v1.benchmarks where benchmark = $benchmark;

-- name: corpus
select last_year, is_last_year_stated, export_year, is_simulated from v1.corpus;

-- name: sources
-- Files are often named after people, so they are counted and never named.
select
    provider,
    layout,
    covers_from,
    covers_through,
    count(*) as files,
    cast(max(loaded_at) as date) as loaded_on
from v1.sources
group by provider, layout, covers_from, covers_through
order by provider, layout, covers_from, covers_through;

-- name: shared_problems
-- The problems that concern no single paper or scholar, and so may affect everybody's standing. The
-- text of a file's problem can name the file or a peer, so it is given only for the benchmark's own
-- problems.
select kind, count(*) as problems, min(action) filter (where source is null) as action
from v1.data_problems
where paper_id is null and scholar_id is null and (source is not null or subject = $benchmark)
group by kind
order by kind;

-- name: file_names
select distinct unnest([source, regexp_extract(source, '[^/\\]*$')]) from v1.sources;

-- name: venues
select paper_id, venue
from v1.papers
where venue is not null and paper_id in (select paper_id from v1.authorships where scholar_id = $scholar);

-- name: has_forecasts
select exists (select 1 from cs_results.forecast_plans);
