-- One row per career age at which members have a score under both benchmarks.
select
    age,
    list(usual.p5_score order by scholar_id) as usual_scores,
    list(other.p5_score order by scholar_id) as other_scores,
    list(usual.p5_percentile order by scholar_id) as usual_percentiles,
    list(other.p5_percentile order by scholar_id) as other_percentiles
from v1.scholar_percentiles as usual
join v1.scholar_percentiles as other using (scholar_id, age)
where
    usual.benchmark = $usual
    and other.benchmark = $other
    and age <= $years
    and usual.p5_percentile + other.p5_percentile is not null
group by age
order by age
