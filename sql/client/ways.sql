-- name: ages
-- Each scholar's latest career age, and the latest that is scored. In hindsight a short career has none.
select scholar_id, max(age), coalesce(max(age) filter (year <= scored_through), max(age))
from cs_derived.career_scores
join cs_derived.benchmark_keys using (benchmark_key)
join cs_derived.kept_scholars using (scholar_key)
where benchmark = $benchmark and list_contains($scholars, scholar_id)
group by scholar_id;

-- name: need_estimates
-- Those with no score at their age, but with a total for every paper, some of which have nothing else.
select scholar_id
from (select unnest($scholars) as scholar_id, unnest($ages) as age) as asked
join cs_derived.kept_scholars using (scholar_id)
join cs_derived.career_scores using (scholar_key, age)
join cs_derived.benchmark_options using (benchmark_key)
semi join cs_derived.current_totals using (scholar_key)
where benchmark = $benchmark and p5_score is null and not uses_totals and not is_imported;

-- name: any_author_count
select exists (select 1 from cs_derived.paper_columns where author_count > 0);

-- name: any_whole_list
select exists (select 1 from cs_derived.whole_author_lists);

-- name: keep_needed
-- Only the members and those asked about are scored, and only up to the oldest age asked for.
create schema needed;

create table needed.asked as
select scholar_key, age
from (select unnest({{ "[" ~ scholars | map("literal") | join(", ") ~ "]" }}) as scholar_id, unnest({{ ages }}) as age) as asked
join cs_derived.kept_scholars using (scholar_id);

create table needed.careers as
select careers.*
from cs_derived.benchmark_careers as careers
where
    scholar_key in (select scholar_key from cs_derived.benchmark_scholars union all select scholar_key from needed.asked)
{% if not whole_careers %}
    and year <= (
        select max(reached.year)
        from cs_derived.benchmark_careers as reached
        where reached.scholar_key = careers.scholar_key and reached.age in (select age from needed.asked)
    )
{% endif %}
;

create table needed.authored as
select authored.*
from cs_derived.authored
join (select scholar_key, max(year) as through from needed.careers group by scholar_key) as spans using (scholar_key)
where published <= through;

-- name: first_ages
* replace (cast(least(last_age, {{ oldest }}) as smallint) as last_age, totals[1:{{ oldest }} - first_age + 1] as totals)

-- name: standings
-- One row per benchmark and scholar asked about.
with own as (
    select standings.*
    from v1.scholar_standings as standings
    join (select unnest($scholars) as scholar_id, unnest($ages) as age) as asked using (scholar_id, age)
    where list_contains($benchmarks, benchmark) and list_contains($scholars, scholar_id)
),

medians as (
    select benchmark, age, label, median(p5_score) as median_score
    from cs_derived.career_scores
    join cs_derived.benchmark_keys using (benchmark_key)
    left join cs_derived.scholar_groups using (benchmark_key, scholar_key)
    where is_member and list_contains($benchmarks, benchmark) and list_contains($ages, age)
    group by benchmark, age, label
)

select
    own.benchmark, scholar_id, name, own.age, p5_percentile as percentile, peers, p5_score as score, median_score,
    is_member, is_estimated, age_counts_from
from own
left join medians
    on medians.benchmark = own.benchmark and medians.age = own.age and medians.label is not distinct from scholar_group;
