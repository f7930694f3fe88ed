-- One row per subject of the cohort and chosen age: each measure, and its change over two years.
select
    subject_id,
    age,
    cast(columns('^(pub|aut)_.*') as double) as "\0",
    cast(columns('^(pub|aut)_.*') - lag(columns('^(pub|aut)_.*'), 2) over by_age as double) as "\0_delta"
from features
window by_age as (partition by subject_id order by age)
qualify list_contains($ages, age)
order by age, subject_id
