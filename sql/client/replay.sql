-- name: follow_all
create or replace temp view followed_scholars as
select scholar_id, scholar_id as subject_id from cs_derived.scholar_keys;

create or replace temp view followed_papers as
select benchmark_key, paper_key, paper_id as subject_id
from cs_derived.benchmark_papers
join cs_derived.paper_keys using (paper_key);

-- name: follow_sample
-- In the past a subject goes by a lot below 16 ^ 15, which follows from its id alone. A sample takes
-- the lowest lots.
create temp macro lot(id) as cast('0x' || md5(id)[:15] as bigint);
create temp table paper_lots as select paper_key, lot(paper_id) as subject_id from cs_derived.paper_keys;
create temp table scholar_lots as select scholar_id, lot(scholar_id) as subject_id from cs_derived.scholar_keys;
create temp table sampled_papers (benchmark_key integer, paper_key bigint, subject_id bigint);

create or replace temp view followed_scholars as from scholar_lots;

create or replace temp view followed_papers as
from sampled_papers semi join cs_derived.benchmark_papers using (benchmark_key, paper_key);

create temp table past_standings (
    benchmark varchar, indicator enum('paper', 'scholar'), subject_id bigint, is_member boolean, year smallint,
    age smallint, level double, change double, model enum('baseline', 'markov'), band tinyint, tier tinyint
);
create temp table past_work (benchmark varchar, subject_id bigint, year integer, horizon integer, percentile double);

-- name: size_samples
create temp table sample_limits as
select
    benchmark_key,
    16 ^ 15 * $papers / greatest(papers, 1) as paper_limit,
    16 ^ 15 * greatest($scholars / greatest(scholars, 1), $their_papers / greatest(papers, 1)) as scholar_limit
from v1.benchmarks
join cs_derived.benchmark_keys using (benchmark);

-- name: sample_papers
-- A condition may pick other papers in another year.
insert into sampled_papers
select benchmark_key, paper_key, subject_id
from cs_derived.benchmark_papers
join paper_lots using (paper_key)
join sample_limits using (benchmark_key)
anti join sampled_papers using (benchmark_key, paper_key)
where subject_id < paper_limit;

-- name: sample_members
delete from cs_derived.benchmark_scholars as members
using cs_derived.scholar_keys
join scholar_lots using (scholar_id)
cross join sample_limits
where
    members.scholar_key = scholar_keys.scholar_key
    and members.benchmark_key = sample_limits.benchmark_key
    and subject_id >= scholar_limit;

-- name: models_needed
with starts as (
    select distinct benchmark, task, horizon, learned_from, model, band
    from cs_results.forecast_requests
    where list_contains($benchmarks, benchmark) and refusal is null and level is not null
)

select benchmark, task, horizon, list((learned_from, model, band))
from starts
group by benchmark, task, horizon
order by benchmark, task, horizon;

-- name: store_models
insert into cs_results.forecast_models by name from new_models;
