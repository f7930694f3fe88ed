-- One row per benchmark, with its options and the integer that stands for it in the other derived
-- tables. A paper's score stops changing at `settling_age`; a mean, median or max never does.
with benchmarks as (
    select
        cast(row_number() over (order by benchmark) as integer) as benchmark_key,
        benchmark,
        scholars_condition,
        papers_condition,
        is_built_in,
        benchmark in (select benchmark from cs_base.imports) as is_imported,
        papers_within,
        scholars_within,
        coalesce(counting, 'full') as counting,
        coalesce(uncited, 'tied') as uncited,
        coalesce(paper_score, 'p5') as paper_score,
        coalesce(hindsight, false) as hindsight,
        coalesce(aggregate, 'sum') as aggregate,
        case coalesce(paper_score, 'p5') when 'p5' then 5 when 'p10' then 10 end as settling_age
    from cs_derived.benchmark_definitions
)

-- With hindsight, everyone's score stops in the last year whose papers have settled. Otherwise the only
-- peers in later years would be those who had stopped publishing.
select
    benchmarks.*,
    last_year - case when hindsight then coalesce(settling_age - 1, 0) else 0 end as scored_through
from benchmarks
cross join cs_derived.calendar
