-- One row per benchmark, paper, age and indicator of `citesql indicator add` that has a value there:
-- that value, ranked among papers of that age. Outsiders are ranked too, and change nobody's percentile.
-- indicators: paper
-- after: cs_derived.paper_indicator_ranks, cs_derived.kept_papers
select
    benchmark,
    paper_id,
    age,  -- The paper's age in years; 1 is the year of publication.
    indicator,  -- Which indicator, such as pagerank.
    value,  -- Its value at the end of that year.
    percentile,  -- From 0 to 1: the share of peers with a lower value, plus half the share with the same.
    peers,  -- The benchmark's papers, of the same group, with a value at this age.
    year,  -- The calendar year at that age.
    is_member,  -- Whether the paper belongs to the benchmark.
    awakening_year  -- For sleeping_beauty, the year of awakening; NULL while the first year is the best.
from ({{ indicator_ranks("paper", db.indicators("paper")) }}) as ranked
