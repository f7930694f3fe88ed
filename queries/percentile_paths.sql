-- The later citations and percentiles of papers that began alike (Tian and Ipeirotis, Figs. 4a
-- and 5a).
--
-- One row per age and paper that had exactly --citations at --from-age.
--
-- $benchmark text = all: The peer group.
-- $citations integer: The shared count. Without it, the nearest to 50 that 10 papers old enough for --age share, else the most common.
-- $from_age integer = 5: The age at which the papers are alike.
-- $age integer = 30: The last age shown.
with starts as (
    select paper_id, citations, year - age + $age <= (select last_year from v1.corpus) as is_old_enough
    from v1.paper_percentiles
    where benchmark = $benchmark and age = $from_age
),

usual as (
    select citations
    from starts
    group by citations
    order by least(count(*) filter (is_old_enough), 10) desc, least(count(*), 10) desc, abs(citations - 50), citations
    limit 1
),

alike as (
    select paper_id, citations as shared_citations
    from starts
    where citations = coalesce($citations, (select citations from usual))
)

select paper_id, age, year, citations, percentile, shared_citations, $from_age as from_age, benchmark
from v1.paper_percentiles
join alike using (paper_id)
where benchmark = $benchmark and age <= $age
order by paper_id, age
