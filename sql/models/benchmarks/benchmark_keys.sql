-- One row per benchmark, with its options and the integer that stands for it in the other derived
-- tables.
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
        coalesce(paper_score, 'auto') as stated_score,
        coalesce(hindsight, false) as hindsight,
        coalesce(aggregate, 'sum') as aggregate,
        clock,
        indicator as paper_indicator,
        description
    from cs_derived.benchmark_definitions
)

-- With hindsight, everyone's score stops in the last year whose papers have settled. Otherwise the only
-- peers in later years would be those who had stopped publishing.
select
    benchmarks.*,
    last_year - case
        when hindsight and stated_score in ('auto', 'p5') then 4
        when hindsight and stated_score = 'p10' then 9
        else 0
    end as scored_through
from benchmarks
cross join cs_derived.calendar
