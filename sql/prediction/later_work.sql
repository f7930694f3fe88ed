-- One row per benchmark, member and horizon: the percentile, in the last year, of the work of that
-- many years.
select benchmark, subject_id, careers.year, age - from_age as horizon, p5_percentile as percentile
from v1.scholar_future_percentiles
join (select scholar_id, subject_id from followed_scholars) as followed using (scholar_id)
join cs_derived.kept_scholars using (scholar_id)
join cs_derived.benchmark_keys using (benchmark)
join cs_derived.career_scores as careers using (benchmark_key, scholar_key, age)
where list_contains($benchmarks, benchmark) and list_contains($horizons, age - from_age) and careers.year = $year
