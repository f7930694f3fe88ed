-- One row per scholar and career age, with each career's rows together. Careers are in the order of a
-- hash of the id, so that the first so many are a fair sample.
with scholars as (
    select scholar_key, scholar_id, first_year, row_number() over (order by md5(scholar_id)) as scholar
    from cs_derived.kept_scholars
    join (select scholar_key, first_year from cs_derived.career_spans) as spans using (scholar_key)
)

select
    scholar,
    scholar_id,
    year,
    age,
    year - first_year + 1 as years_publishing,
    group_id as peer_group,
    is_member,
    papers,
    p5_score as score,
    citations,
    h_index
from cs_derived.career_scores
join scholars using (scholar_key)
where benchmark_key = (select benchmark_key from cs_derived.benchmark_keys where benchmark = $benchmark)
order by scholar, age
