-- name: conditions
select benchmark, scholars_condition, papers_condition, is_built_in
from cs_derived.benchmark_keys
order by benchmark;

-- name: options
select * from cs_derived.benchmark_keys order by benchmark;

-- name: settled_options
select * from cs_derived.benchmark_options order by benchmark;

-- name: definition
-- The options are in the order of ranking_options.Options.
select
    is_built_in, is_imported, scholars_condition, papers_condition,
    papers_within, scholars_within, counting, uncited,
    case when $is_settled then paper_score else stated_score end, hindsight, aggregate, clock, paper_indicator
from cs_derived.benchmark_options
where benchmark = $name;

-- name: add
insert into cs_base.benchmarks (
    benchmark, scholars_condition, papers_condition,
    papers_within, scholars_within, counting, uncited, paper_score, hindsight, aggregate, clock,
    indicator, description
) values (
    $name, $scholars, $papers,
    $papers_within, $scholars_within, $counting, $uncited, $paper_score, $hindsight, $aggregate,
    $clock, $indicator, $description
);

-- name: drop
delete from cs_base.benchmarks where benchmark = $name;

-- name: drop_import
delete from cs_base.imports where benchmark = $name;

-- name: drop_imported_peers
delete from cs_base.imported_peers where benchmark = $name;

-- name: list
select * from v1.benchmarks order by benchmark;

-- name: is_empty
select not is_imported and not exists (
    select 1 from cs_derived.benchmark_papers as papers
    where papers.benchmark_key = benchmarks.benchmark_key
)
from cs_derived.benchmark_keys as benchmarks
where benchmark = $name;

-- name: set_others_aside
create temp table other_benchmarks as
select * from cs_derived.benchmark_keys where not list_contains($names, benchmark);

-- name: list_outgoing
create or replace temp table outgoing_benchmarks as
select benchmark_key from cs_derived.benchmark_keys anti join other_benchmarks using (benchmark_key);

-- name: highest_key
select max(benchmark_key) from cs_derived.benchmark_keys;

-- name: unranked
select benchmark from cs_derived.benchmark_definitions anti join cs_derived.benchmark_keys using (benchmark);

-- name: redefined
-- The benchmarks that `keys` adds, drops or changes. Their keys are only numbers, and may differ.
with now as (
    select * exclude (benchmark_key) from (
{{ keys }}
    )
),

stored as (
    select * exclude (benchmark_key) from cs_derived.benchmark_keys
)

select benchmark from (from now except from stored)
union
select benchmark from (from stored except from now);

-- name: authorships
select count(*) from cs_base.authorship_rows;

-- name: keys_of
create or replace table cs_derived.benchmark_keys as
select * replace (benchmark_key + {{ after }} as benchmark_key)
from (
{{ keys }}
)
where list_contains($names, benchmark);

-- name: replace_rows
delete from {{ table }} where benchmark_key in (select benchmark_key from outgoing_benchmarks);
insert into {{ table }} from (
{{ rows }}
) where benchmark_key > {{ after }};

-- name: bring_others_back
insert into cs_derived.benchmark_keys select * from other_benchmarks;
drop table other_benchmarks;

-- name: values_of
select distinct cast({{ cell }} as varchar)
from v1.scholars
where {{ cell }} is not null and {{ test }} and scholar_id in (
    select scholar_id from cs_derived.kept_scholars semi join cs_derived.career_spans using (scholar_key)
)
order by all;
