-- A year's citations against the citations before it, among papers of one age.
--
-- Wang, Song and Barabási's model takes the first to grow in proportion to the second.
--
-- $age integer = 5: The age whose citations are counted, from 2.
-- $benchmark text = all: Only this benchmark's papers.
with binned as (
    select
        totals[$age - first_age] as before,
        totals[$age - first_age + 1] as after,
        floor(2 * log2(before + 1)) as bin
    from cs_derived.paper_histories
    join cs_derived.benchmark_papers using (paper_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $benchmark and $age between first_age + 1 and last_age
)

select
    cast(ceil(2 ** (bin / 2)) - 1 as bigint) as before_from,
    cast(ceil(2 ** ((bin + 1) / 2)) - 2 as bigint) as before_to,
    count(*) as papers,
    avg(before) as mean_before,
    avg(after - before) as mean_yearly_citations
from binned
group by bin
order by bin
