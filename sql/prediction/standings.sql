-- One row per scholar, member or not, and paper of a benchmark: where each stands in the last year,
-- and the model, band of ages and tier of percentiles that forecast it. A limit on the hash of
-- their ids samples the papers, before their ages are unnested.
with recent as (
    select 'paper' as indicator, paper_id as subject_id, true as is_member, year, age, percentile
    from v1.paper_percentiles
    where benchmark = $benchmark and ($hash_limit is null or md5(paper_id) < $hash_limit)
    union all
    select 'scholar', scholar_id, is_member, year, age, p5_percentile
    from v1.scholar_standings
    where benchmark = $benchmark
),

latest as (
    select
        indicator,
        subject_id,
        is_member,
        max(age) as age,
        max(percentile) filter (year = $year) as level,
        level - max(percentile) filter (year = $year - 2) as change
    from recent
    where year in ($year, $year - 2)
    group by indicator, subject_id, is_member
    having max(year) = $year
)

select
    $benchmark as benchmark,
    indicator,
    subject_id,
    is_member,
    $year as year,
    age,
    level,
    change,
    case when change is null then 'baseline' else 'markov' end as model,
    len(list_filter($bands, lambda youngest: youngest <= age)) as band,
    len(list_filter($tiers, lambda lowest: lowest <= level)) as tier
from latest
