-- name: conditions
select benchmark, scholars_condition, papers_condition
from cs_derived.benchmark_keys
order by benchmark;

-- name: stored
select scholars_condition, papers_condition from cs_base.benchmarks where benchmark = $name;

-- name: add
insert into cs_base.benchmarks values ($name, $scholars, $papers);

-- name: drop
delete from cs_base.benchmarks where benchmark = $name;

-- name: list
select * from v1.benchmarks order by benchmark;

-- name: is_empty
select not exists (
    select 1
    from cs_derived.benchmark_papers
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $name
);
