-- One row per benchmark, indicator, member and age with a known percentile. The indicator `paper`
-- is P_c; `scholar`, `citations` and `h_index` are S_P5, S_c and S_h.
-- stored: no
with series as (
    select benchmark, 'paper' as indicator, paper_id as subject_id, year, age, percentile
    from v1.paper_percentiles
    union all
    select benchmark, 'scholar', scholar_id, year, age, p5_percentile
    from v1.scholar_percentiles
    union all
    select benchmark, 'citations', scholar_id, year, age, citations_percentile
    from v1.scholar_percentiles
    union all
    select benchmark, 'h_index', scholar_id, year, age, h_index_percentile
    from v1.scholar_percentiles
)

select benchmark, indicator, subject_id, year - age + 1 as first_year, age, percentile
from series
where percentile is not null
