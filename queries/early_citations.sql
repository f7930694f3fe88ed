-- The early citations of papers with like long-term citations (Wang, Song and Barabási, Fig. 1B).
--
-- The density is the share of papers for each citation of a bin's width, as in the figure's inset.
--
-- $early_age integer = 2: The early age.
-- $late_age integer = 30: The long-term age. Younger papers are left out.
-- $benchmark text = all: Only this benchmark's papers.
with pairs as (
    select
        max(case when $early_age between first_age and last_age then totals[$early_age - first_age + 1] end) as early,
        max(case when $late_age between first_age and last_age then totals[$late_age - first_age + 1] end) as late
    from cs_derived.paper_histories
    join cs_derived.benchmark_papers using (paper_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $benchmark
    group by paper_key
),

binned as (
    select early, late, floor(2 * log2(late + 1)) as bin
    from pairs
    where early is not null and late is not null
)

select
    cast(ceil(2 ** (bin / 2)) - 1 as bigint) as late_from,
    cast(ceil(2 ** ((bin + 1) / 2)) - 2 as bigint) as late_to,
    count(*) as papers,
    avg(late) as mean_late,
    avg(early) as mean_early,
    cast(quantile_cont(early, 0.25) as double) as early_q1,
    cast(quantile_cont(early, 0.75) as double) as early_q3,
    papers / sum(papers) over () / (late_to - late_from + 1) as density
from binned
group by bin
order by bin
