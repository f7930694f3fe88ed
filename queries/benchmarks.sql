-- The benchmarks, with their sizes, conditions and options.
select
    benchmark,
    scholars,
    papers,
    nullif(concat_ws(
        '; ',
        'within ' || papers_within,
        'scholars-within ' || scholars_within,
        'counting ' || nullif(counting, 'full'),
        'uncited ' || nullif(uncited, 'tied'),
        'paper-score ' || nullif(paper_score, 'p5') || case when is_estimated then ' (estimated from totals)' else '' end,
        'indicator ' || paper_indicator,
        'clock ' || clock,
        case when hindsight then 'hindsight' end,
        'aggregate ' || nullif(aggregate, 'sum'),
        'self-citations ' || nullif(self_citations, 'include')
    ), '') as options,
    scholars_condition,
    papers_condition,
    is_built_in,
    imported_from,
    imported_last_year,
    description
from v1.benchmarks
order by benchmark
