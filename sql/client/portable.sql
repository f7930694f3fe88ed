-- name: peers
-- Each indicator is tallied on its own, so that no row describes a person.
with scholars as (
    select group_id, age, weight, p5_score, citations, h_index
    from cs_derived.scholar_values
    where benchmark = $name
),

entries as (
    select 'paper_citations' as indicator, group_id, age, citations as value, papers as weight
    from cs_derived.citation_counts
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $name
    union all
    select 'p5_score', group_id, age, p5_score, weight from scholars
    union all
    select 'citations', group_id, age, citations, weight from scholars
    union all
    select 'h_index', group_id, age, h_index, weight from scholars
)

select indicator, group_id, age, value, cast(sum(weight) as integer) as peers
from entries
where value is not null and weight > 0
group by indicator, group_id, age, value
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
