-- One row per benchmark, indicator, member and two ages at which it has a percentile. The further
-- indicator `future` pairs S_P5(from_age) with S_P5(age | from_age).
-- stored: no
select
    benchmark,
    indicator,
    subject_id,
    earlier.first_year,
    earlier.age as from_age,
    later.age,
    earlier.percentile as earlier,
    later.percentile as later
from cs_derived.percentile_series as earlier
join cs_derived.percentile_series as later using (benchmark, indicator, subject_id)
where earlier.age < later.age
union all
select
    earlier.benchmark,
    'future',
    earlier.scholar_id,
    earlier.year - earlier.age + 1,
    later.from_age,
    later.age,
    earlier.p5_percentile,
    later.p5_percentile
from v1.scholar_percentiles as earlier
join v1.scholar_future_percentiles as later
    on later.benchmark = earlier.benchmark and later.scholar_id = earlier.scholar_id and later.from_age = earlier.age
where earlier.p5_percentile is not null and later.p5_percentile is not null
