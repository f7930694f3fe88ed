-- One row per benchmark, paper in it and age: its citations, ranked among papers of that age.
select
    benchmark,
    paper_id,
    age,
    year,
    citations,
    percentile,
    peers,
    percentile_low,
    percentile_high,
    top_1_share,
    top_10_share,
    citation_ratio,
    paper_group
from v1.paper_standings
where is_member
