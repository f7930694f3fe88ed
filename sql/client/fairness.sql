-- name: paper_cells
select count(cell), count(*) - count(cell)
from (select {{ group_cell(column) }} as cell from cs_derived.papers_with_columns as loaded where year is not null);

-- name: scholar_cells
select count(cell), count(*) - count(cell)
from (
    select {{ group_cell(column) }} as cell
    from cs_derived.scholars_with_columns as loaded
    join cs_derived.career_spans as spans using (scholar_key)
);

-- name: uncounted_authors
-- One row if a benchmark with fractional counting needs a paper's number of authors and it is unknown.
-- It needs that of its members' papers or, if it is imported, of every paper.
select
    count(distinct paper_key),
    arg_min(paper_id, (members.scholar_key is null, paper_id)),
    bool_or(members.scholar_key is not null or is_imported)
from cs_derived.benchmark_keys
cross join cs_derived.authored
cross join cs_derived.calendar
join cs_derived.kept_papers using (paper_key)
left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
anti join cs_derived.author_counts using (benchmark_key, paper_key)
where benchmark = $name and in_record and published <= last_year
having count(*) > 0;

-- name: with_options
-- The benchmarks whose options need data that may be missing.
select benchmark
from cs_derived.benchmark_keys
where is_imported or counting = 'fractional' or coalesce(papers_within, scholars_within, clock, paper_indicator) is not null
order by benchmark;

-- name: small_groups
with members as (
    select 'papers' as kind, benchmark_key, group_id
    from cs_derived.paper_groups
    semi join (select * from cs_derived.benchmark_keys where papers_within is not null) as asked using (benchmark_key)
    semi join cs_derived.benchmark_papers using (benchmark_key, paper_key)
    union all
    select 'scholars', benchmark_key, group_id
    from cs_derived.scholar_groups
    semi join cs_derived.benchmark_scholars using (benchmark_key, scholar_key)
),

sizes as (
    select kind, count(*) as size
    from members
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $name
    group by kind, group_id
)

select kind, count(*) filter (where size < $few) as small, count(*)
from sizes
group by kind
having small > 0
order by kind;

-- name: unscored
-- Scholars whose citations are known, and who have no score all the same.
select count(*), min(scholar_id)
from cs_derived.career_scores
join cs_derived.benchmark_keys using (benchmark_key)
join cs_derived.kept_scholars using (scholar_key)
where benchmark = $name and year = scored_through and p5_score is null and citations is not null
having count(*) > 0;

-- name: other_horizon
select imports.last_year
from cs_base.imports
join cs_derived.benchmark_options using (benchmark)
where
    benchmark = $name and (hindsight or uses_totals) and settling_age is null
    and imports.last_year <> scored_through;

-- name: pagerank_across_years
select benchmark
from cs_derived.benchmark_keys
where
    benchmark = $name and paper_indicator = 'pagerank'
    and not list_contains(string_split(coalesce(papers_within, ''), ','), 'year');

-- name: clock_cells
-- Among the members, or everyone if the benchmark is imported: those with a year, those with no
-- value, and a value that is no year.
select count({{ year_in(column) }}), count(*) - count({{ column }}), min(case when {{ year_in(column) }} is null then cast({{ column }} as varchar) end)
from cs_derived.scholars_with_columns as loaded
join cs_derived.career_spans as spans using (scholar_key)
where scholar_key in (select scholar_key from cs_derived.benchmark_scholars where benchmark_key = $key) or $is_imported;

-- name: estimated
select benchmark from cs_derived.benchmark_options where uses_totals order by benchmark;

-- name: totals_only
select count(*), (select count(*) from cs_derived.paper_histories) from cs_derived.totals_only;

-- name: papers_have_fields
select count(field) > 0 from cs_derived.paper_columns;

-- name: scholars_have_fields
select count(field) > 0 from cs_derived.scholars_with_columns;

-- name: papers_span_fields
select benchmark
from cs_derived.benchmark_papers
join cs_derived.benchmark_keys using (benchmark_key)
join (select paper_key, field from cs_derived.papers_with_columns) using (paper_key)
where not list_contains(string_split(coalesce(papers_within, ''), ','), 'field')
group by benchmark
having min(field) <> max(field)
order by benchmark;

-- name: scholars_span_fields
select benchmark
from cs_derived.benchmark_scholars
join cs_derived.benchmark_keys using (benchmark_key)
join (select scholar_key, field from cs_derived.scholars_with_columns) using (scholar_key)
where not list_contains(string_split(coalesce(scholars_within, ''), ','), 'field')
group by benchmark
having min(field) <> max(field)
order by benchmark;
