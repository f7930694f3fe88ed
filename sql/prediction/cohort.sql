-- One row per member with a percentile at every age from 1 to $years.
select subject_id, list(percentile order by age) as percentiles
from cs_derived.percentile_series
where benchmark = $benchmark and indicator = $indicator and age <= $years
group by subject_id
having count(*) = $years
