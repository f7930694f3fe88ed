-- One row per age, up to the year $through, of each paper that the features need: its citations in
-- all and in that year, and both ranked among the benchmark's papers of that age. Nothing
-- here looks past the row's own age.
with needed as (
    select paper_key
    from cs_derived.authored
    where in_record and scholar_key in (select scholar_key from cohort_authors)
    union
    select paper_key
    from cs_derived.kept_papers
    where $indicator = 'paper' and paper_id in (select subject_id from cohort)
),

runs as not materialized (
    select
        histories.*,
        coalesce(groups.group_id, 0) as group_id,
        members.paper_key is not null as is_member,
        needed.paper_key is not null as is_needed
    from (select benchmark_key from cs_derived.benchmark_keys where benchmark = $benchmark) as chosen
    cross join cs_derived.paper_histories as histories
    left join cs_derived.benchmark_papers as members using (benchmark_key, paper_key)
    left join cs_derived.paper_groups as groups using (benchmark_key, paper_key)
    left join needed using (paper_key)
),

-- A run that starts after age 1 starts with a total of all years so far, so that year's own count is
-- unknown.
placed as not materialized (
    select
        paper_key,
        published,
        group_id,
        is_member,
        is_needed,
        unnest(generate_series(first_age, last_age)) as age,
        unnest(totals) as citations,
        unnest(totals) - unnest(list_prepend(case when first_age = 1 then 0 end, totals[:-2])) as yearly
    from runs
    where is_member or is_needed
),

yearly_counts as (
    select
        group_id,
        age,
        yearly,
        count(*) filter (is_member) as papers,
        sum(papers) over (partition by group_id, age order by yearly) - papers as below,
        sum(papers) over (partition by group_id, age) as peers
    from placed
    where yearly is not null
    group by group_id, age, yearly
)

select
    paper_key,
    age,
    published + age - 1 as year,
    citations as pub_cit_cumulative,
    yearly as pub_cit_yearly,
    citations / age as pub_cit_peryear,
    percentiles.percentile as pub_rp_cumulative,
    {{ mid_rank("yearly", "counts.below", "counts.papers", "counts.peers") }} as pub_rp_yearly
from placed
cross join (select uncited from cs_derived.benchmark_keys where benchmark = $benchmark) as options
left join (from v1.citation_percentiles where benchmark = $benchmark) as percentiles using (group_id, age, citations)
left join yearly_counts as counts using (group_id, age, yearly)
where is_needed and published + age - 1 <= $through
