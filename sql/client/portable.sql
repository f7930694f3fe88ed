-- name: peers
-- Each indicator is tallied on its own, so that no row describes a person.
with entries as (
    select
        benchmark_key, 'paper_citations' as indicator, group_id, age,
        cast(citations as double) as value, papers as peers
    from cs_derived.paper_tallies
    union all
    select benchmark_key, indicator, group_id, age, value, level
    from v1.scholar_distributions
    join cs_derived.benchmark_keys using (benchmark)
)

select indicator, group_id, age, value, cast(peers as integer) as peers
from entries
join cs_derived.benchmark_keys using (benchmark_key)
where benchmark = $name and peers > 0
order by indicator, group_id, age, value;

-- name: origin
select
    benchmark,
    coalesce(imports.last_year, corpus.last_year),
    benchmarks.scholars,
    benchmarks.papers,
    benchmarks.self_citations,
    coalesce(imports.is_simulated, corpus.is_simulated)
from v1.benchmarks
left join cs_base.imports using (benchmark)
cross join v1.corpus
where benchmark = $name;

-- name: add
insert into cs_base.imports
values ($benchmark, $path, $last_year, $scholars, $papers, $self_citations, $is_simulated);

-- name: add_peers
insert into cs_base.imported_peers by name select $name as benchmark, * from exported_peers;
