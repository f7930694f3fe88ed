-- One row per benchmark, paper in a scholar's record and age of that paper that the score can
-- use, where it has a percentile. The names let a filter on them reach this far.
-- stored: no
with ages as (
    select benchmark_key, benchmark, paper_score, hindsight, settling_age, counting, is_plain, age
    from (select distinct benchmark_key, age from cs_derived.citation_totals) as reached
    join cs_derived.benchmark_keys using (benchmark_key)
    where settling_age is null or age = settling_age or (age < settling_age and not hindsight)
),

works as (
    select scholar_key, scholar_id, paper_key, authored.published, first_age, totals
    from cs_derived.paper_histories
    join cs_derived.authored using (paper_key)
    join cs_derived.scholar_keys using (scholar_key)
    where authored.in_record
)

select
    ages.*,
    works.scholar_key,
    works.scholar_id,
    members.scholar_key is not null as is_member,
    works.paper_key,
    works.published,
    scores.citations,
    scores.peers,
    scores.score
from works
cross join ages
left join cs_derived.benchmark_scholars as members
    on members.benchmark_key = ages.benchmark_key and members.scholar_key = works.scholar_key
left join cs_derived.paper_groups as placed
    on placed.benchmark_key = ages.benchmark_key and placed.paper_key = works.paper_key
join cs_derived.age_scores as scores
    on scores.benchmark_key = ages.benchmark_key
    and scores.group_id = coalesce(placed.group_id, 0)
    and scores.age = ages.age
    and scores.citations = works.totals[greatest(ages.age - works.first_age + 1, 0)]
