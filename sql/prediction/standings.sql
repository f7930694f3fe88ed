-- One row per benchmark and scholar, member or not, or paper in followed_papers: where each stands
-- in the last year, and the model, band of ages and tier of percentiles that forecast it.
with counts as not materialized (
    select
        paper_key,
        $year - published + 1 as age,
        case when age between first_age and last_age then totals[age - first_age + 1] end as citations,
        case when age - 2 between first_age and last_age then totals[age - first_age - 1] end as earlier
    from cs_derived.paper_histories
),

ranks as (
    select benchmark_key, group_id, age, citations, percentile
    from v1.citation_percentiles
    join cs_derived.benchmark_keys using (benchmark)
    where list_contains($benchmarks, benchmark) and papers > 0
),

papers as (
    select benchmark_key, subject_id, coalesce(group_id, 0) as group_id, latest.age, latest.citations, before.earlier
    from followed_papers
    join (from counts where citations is not null) as latest using (paper_key)
    left join (from counts where earlier is not null) as before using (paper_key)
    left join cs_derived.paper_groups using (benchmark_key, paper_key)
),

subjects as (
    select
        benchmark_key,
        'paper' as indicator,
        subject_id,
        true as is_member,
        papers.age,
        now.percentile as level,
        now.percentile - before.percentile as change
    from papers
    join ranks as now using (benchmark_key, group_id, age, citations)
    left join (select benchmark_key, group_id, age + 2 as age, citations as earlier, percentile from ranks) as before
        using (benchmark_key, group_id, age, earlier)
    union all
    select
        benchmark_key,
        'scholar',
        subject_id,
        is_member,
        max(age),
        max(p5_percentile) filter (year = $year) as level,
        level - max(p5_percentile) filter (year = $year - 2)
    from (from v1.scholar_standings where list_contains($benchmarks, benchmark)) as standings
    join cs_derived.benchmark_keys using (benchmark)
    join followed_scholars using (scholar_id)
    where year in ($year, $year - 2)
    group by benchmark_key, subject_id, is_member
    having max(year) = $year
)

select
    benchmark,
    subjects.* exclude (benchmark_key),
    $year as year,
    case when change is null then 'baseline' else 'markov' end as model,
    len(list_filter($bands, lambda youngest: youngest <= age)) as band,
    len(list_filter($tiers, lambda lowest: lowest <= level)) as tier
from subjects
join cs_derived.benchmark_keys using (benchmark_key)
