-- One row per artificial scholar and career age.
select
    name as scholar,
    age,
    p5_percentile,
    citations_percentile,
    h_index_percentile,
    peers,
    year,
    papers,
    citations,
    h_index,
    p5_score,
    $benchmark as benchmark
from v1.scholar_percentiles
where benchmark = $experiment and list_contains($ids, scholar_id) and age <= $years
order by name, age
