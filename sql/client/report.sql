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

-- name: peer_problems
-- The problems in the members' records and the benchmark's papers, which move everybody's standing.
with members as (
    select scholar_id
    from cs_derived.benchmark_scholars
    join cs_derived.benchmark_keys using (benchmark_key)
    join cs_derived.kept_scholars using (scholar_key)
    where benchmark = $benchmark
),

papers as (
    select paper_id
    from cs_derived.benchmark_papers
    join cs_derived.benchmark_keys using (benchmark_key)
    join cs_derived.kept_papers using (paper_key)
    where benchmark = $benchmark and paper_id in (select paper_id from v1.data_problems)
)

select kind, count(*) as problems
from v1.data_problems
where
    scholar_id in (select scholar_id from members)
    or (scholar_id is null and paper_id in (select paper_id from papers))
group by kind
order by kind;

-- name: corrections
-- Those made to this scholar's record alone, and those for everyone to a paper that they claim. A paper
-- that is set aside for its kind is missing from the record too, so it is listed with them.
with claimed as (
    select paper_id from cs_derived.claimed_papers where scholar_id = $scholar
)

select paper_id, change, reason, title, is_applied
from v1.corrections
where scholar_id = $scholar or (scholar_id is null and paper_id in (select paper_id from claimed))
union all
select paper_id, 'set aside', concat('its kind (', minor_kind, ') is not ranked'), null, true
from cs_derived.listed_papers
semi join claimed using (paper_id)
where minor_kind is not null
order by change, paper_id;

-- name: leave
select year
from cs_derived.leave_years
join cs_derived.kept_scholars using (scholar_key)
where scholar_id = $scholar
order by year;

-- name: meeting
select scholar_id, coalesce(nullif(trim(name), ''), scholar_id) as shown
from v1.scholars
where {{ condition }}
order by lower(strip_accents(shown)), scholar_id;

-- name: others_named
-- The names and ids, of anyone but these scholars, that the text may hold.
with spellings as (
    select scholar_id, unnest([name, scholar_id, orcid, openalex_id]) as spelling from v1.scholars
)

select spelling
from spellings
where spelling <> '' and contains(lower($text), lower(spelling))
group by spelling
having not bool_or(list_contains($scholars, scholar_id));

-- name: file_names
select distinct unnest([source, regexp_extract(source, '[^/\\]*$')]) from v1.sources;

-- name: venues
select paper_id, venue
from v1.papers
where venue is not null and paper_id in (select paper_id from v1.authorships where scholar_id = $scholar);

-- name: beat_no_change
-- A model keeps a coefficient only if, on the replayed past, it beat no change by more than chance would.
select task, horizon
from cs_results.forecast_requests
join cs_results.forecast_models as models using (benchmark, task, horizon, learned_from, model, band, tier)
where
    benchmark = $benchmark and subject_id = $scholar and task <> 'paper'
    and (intercept <> 0 or models.level <> 0 or models.change <> 0);

-- name: has_forecasts
select exists (select 1 from cs_results.forecast_plans);
