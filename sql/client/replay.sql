-- name: follow_all
create or replace temp view followed_scholars as
select scholar_id, scholar_id as subject_id from cs_derived.kept_scholars;

create or replace temp view followed_papers as
select benchmark_key, paper_key, paper_id as subject_id
from cs_derived.benchmark_papers
join cs_derived.kept_papers using (paper_key);

-- name: models_needed
with starts as (
    select distinct benchmark, task, horizon, learned_from, model, band
    from cs_results.forecast_requests
    where list_contains($benchmarks, benchmark) and is_replayed and refusal is null and level is not null
)

select benchmark, task, horizon, list((learned_from, model, band))
from starts
group by benchmark, task, horizon
order by benchmark, task, horizon;

-- name: simulated_benchmarks
select distinct benchmark
from cs_results.forecast_plans
where list_contains($benchmarks, benchmark) and task = 'scholar' and refusal is null
order by benchmark;

-- name: chosen_by_citations
-- The forecast benchmarks whose members can differ from year to year. Of all that a condition may read,
-- only paper_citations depends on the last year.
select benchmark
from cs_derived.benchmark_keys
semi join cs_results.forecast_plans using (benchmark)
where contains(lower(concat(scholars_condition, ' ', papers_condition)), 'paper_citations');

-- name: career_years
select count(*) from cs_derived.careers;

-- name: ranking
select aggregate = 'sum' as is_summed, uncited = 'zero' as is_zero_last, uses_totals as is_revised
from cs_derived.benchmark_options
where benchmark = $benchmark;

-- name: size_samples
-- The replay samples papers and scholars by a hash of their id, which has 15 hex digits. A sample is
-- those whose hash is below a limit, which is set here to give the wanted size. Sampled members are
-- ranked only against each other, so a benchmark that ranks scholars within groups, which may be
-- small, keeps all its members.
create temp macro share_replayed(scholars, papers) as
least({{ most_scholars }}, greatest({{ enough_scholars }}, scholars * {{ scored_papers }} / greatest(papers, 1)))
/ greatest(scholars, 1);

create table hash_limits as
select
    benchmark_key,
    16 ^ 15 * {{ most_papers }} / greatest(papers, 1) as papers,
    16 ^ 15 * case when scholars_within is null then share_replayed(scholars, benchmarks.papers) else 1 end as members,
    16 ^ 15 * share_replayed(
        (select count(*) from cs_derived.career_spans where first_year <= {{ year }}),
        (select count(*) from cs_derived.kept_papers where year <= {{ year }})
    ) as everyone
from v1.benchmarks
join (select benchmark, benchmark_key from cs_derived.benchmark_keys) as keys using (benchmark);

-- name: follow_samples
drop view if exists temp.followed_scholars;
drop view if exists temp.followed_papers;

create temp macro id_hash(id) as cast('0x' || md5(id)[:15] as bigint);
create table paper_hashes as select paper_key, id_hash(paper_id) as subject_id from cs_derived.kept_papers;
create table followed_scholars as
select scholar_key, scholar_id, id_hash(scholar_id) as subject_id from cs_derived.kept_scholars;

create schema sampled;
create table sampled.papers (benchmark_key integer, paper_key bigint, subject_id bigint);
create view followed_papers as
from sampled.papers semi join cs_derived.benchmark_papers using (benchmark_key, paper_key);

create view sampled.benchmark_scholars as
select benchmark_key, scholar_key
from cs_derived.benchmark_scholars
join followed_scholars using (scholar_key)
join hash_limits using (benchmark_key)
where subject_id < hash_limits.members;

-- Each benchmark scores its sampled members, and an even sample of everyone.
create view sampled.scholars as
select benchmark_key, scholar_key from sampled.benchmark_scholars
union
select benchmark_key, scholar_key from followed_scholars join hash_limits on subject_id < hash_limits.everyone;

create view sampled.authored as from cs_derived.authored semi join sampled.scholars using (scholar_key);
create view sampled.benchmark_careers as
from cs_derived.benchmark_careers semi join sampled.scholars using (benchmark_key, scholar_key);

create type benchmark_name as enum (select benchmark from cs_derived.benchmark_keys);
create table past_standings (
    benchmark benchmark_name, indicator enum('paper', 'scholar'), subject_id bigint, is_member boolean, year smallint,
    age smallint, level double, change double, model enum('baseline', 'markov'), band tinyint, tier tinyint
);
create table past_work (benchmark benchmark_name, subject_id bigint, year integer, horizon integer, percentile double);

-- name: sample_papers
-- A benchmark's condition may select different papers in each replayed year, so the sample grows.
insert into sampled.papers
select benchmark_key, paper_key, subject_id
from cs_derived.benchmark_papers
join paper_hashes using (paper_key)
join hash_limits using (benchmark_key)
anti join sampled.papers as taken using (benchmark_key, paper_key)
where subject_id < hash_limits.papers;

-- name: needed_counts
-- A citation count that no member has is needed only at the ages at which outsiders' papers are scored.
papers > 0 or age <= (select max(coalesce(settling_age, 9999)) from cs_derived.benchmark_options)

-- name: sort_past
-- Sorted, so that reading one benchmark skips the rows of the others.
create or replace table past_standings as from past_standings order by benchmark, indicator;
create or replace table past_work as from past_work order by benchmark;
