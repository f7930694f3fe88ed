-- One row per benchmark, scholar, career age and indicator of `citesql indicator add` that has a value
-- there: that value, ranked among peers of that age. Outsiders are ranked too, and change nobody's percentile.
-- indicators: scholar
-- after: cs_derived.scholar_indicator_ranks, cs_derived.kept_scholars
select
    benchmark,
    scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper, or of the benchmark's clock. Leave does not count.
    indicator,  -- Which indicator, such as g_index.
    value,  -- Its value at the end of that year.
    percentile,  -- From 0 to 1: the share of peers with a lower value, plus half the share with the same.
    peers,  -- Members, of the same group, with a value at this career age.
    year,  -- The calendar year at that age.
    is_member  -- Whether the scholar belongs to the benchmark.
from ({{ indicator_ranks("scholar", db.indicators("scholar")) }}) as ranked
