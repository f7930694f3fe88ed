-- name: benchmarks
select
    benchmark,
    benchmark_key,
    is_imported,
    nullif(scored_through, calendar.last_year) as stops_in,
    imports.is_simulated,
    uses_totals,
    clock
from cs_derived.benchmark_options
cross join cs_derived.calendar
left join cs_base.imports using (benchmark)
order by benchmark;

-- name: any_member
select paper_key from cs_derived.benchmark_papers where benchmark_key = $key limit 1;

-- name: paper_by_id
select paper_id from cs_derived.kept_papers where paper_id = $text limit 1;

-- name: paper_by_loose_id
select paper_id
from cs_derived.papers_with_standard_columns
where doi = lower(regexp_extract($text, '10\..*')) or lower(paper_id) = lower($text);

-- name: scholar_by_id
select scholar_id from cs_derived.kept_scholars where scholar_id = $text;

-- name: scholar_by_loose_id
select scholar_id
from cs_derived.scholars_with_standard_columns
where $id in (lower(scholar_id), lower(orcid), lower(openalex_id))
order by scholar_id;

-- name: names_that_may_hold
-- A first filter only: lookup.words_of decides. It simplifies more letters than SQL can, so every name
-- that still has a letter outside ASCII passes.
with names as (
    select scholar_id, coalesce(nullif(name, ''), scholar_id) as name from cs_derived.scholars_with_standard_columns
)

select scholar_id, name
from (select *, lower(strip_accents(name)) as folded from names)
where strlen(folded) > length(folded) or [word for word in cast($words as varchar[]) if word not in folded] = []
order by scholar_id;

-- name: scholars
select scholar_id, name, spans.first_year
from cs_derived.scholars_with_standard_columns
left join cs_derived.career_spans as spans using (scholar_key)
where list_contains($ids, scholar_id)
order by list_position($ids, scholar_id);

-- name: leave
select string_agg(year, ', ' order by year)
from cs_derived.leave_years
join cs_derived.kept_scholars using (scholar_key)
where scholar_id = $scholar;

-- name: is_ranked
select count(*) > 0
from cs_derived.careers
join cs_derived.kept_scholars using (scholar_key)
where scholar_id = $scholar;

-- name: problems
select kind, action from v1.data_problems where scholar_id = $scholar order by kind, action;

-- name: any_macro
select function_name from duckdb_functions() where not internal limit 1;

-- name: loaded_paths
select path from cs_base.sources union select path from cs_base.imports;

-- name: list_papers
set variable papers_of_scholar = (select list(paper_id) from v1.authorships where scholar_id = $scholar);
