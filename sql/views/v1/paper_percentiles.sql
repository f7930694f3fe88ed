-- One row per benchmark, paper in it and age: the paper's citations, ranked among papers of that age.
select
    benchmark,
    papers.paper_id,
    age,
    ages.published + age - 1 as year,  -- The calendar year at that age.
    citations,
    percentiles.percentile,
    percentiles.peers
from cs_derived.paper_ages as ages
join cs_derived.paper_keys as papers using (paper_key)
join cs_derived.benchmark_papers using (paper_key)
join cs_derived.benchmark_keys using (benchmark_key)
join v1.citation_percentiles as percentiles using (benchmark, age, citations)
