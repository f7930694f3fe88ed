-- One row per benchmark, member and career age: the scholar ranked among members at that age.
select
    benchmark,
    scholar_id,
    age,
    name,
    year,
    papers,
    citations,
    h_index,
    p5_score,
    p5_percentile,
    citations_percentile,
    h_index_percentile,
    peers,
    citations_peers,
    h_index_peers
from v1.scholar_standings
where is_member
