-- One row per scholar of the cohort and pair of ages: S_P5(age | from_age).
select scholar_id as subject_id, from_age, age, p5_percentile as percentile
from v1.scholar_future_percentiles
where
    benchmark = $benchmark
    and list_contains($from_ages, from_age)
    and age <= $years
    and scholar_id in (select subject_id from cohort)
