-- The age at which equally cited papers get their next citation (Wang, Song and Barabási, Fig. 1C).
--
-- Fixing the citations so far takes preferential attachment out. The density is over the logarithm
-- of time, where the model expects it to be normal; the last column is the normal distribution with
-- the same mean and deviation. Age 1 has no density, since it starts at time 0.
--
-- $citations integer = 20: The citations that a paper has had before.
-- $years integer = 20: Follow this many years of the papers that have them.
-- $benchmark text = all: Only this benchmark's papers.
with cited as (
    select len(list_filter(totals, lambda total: total <= $citations)) + 1 as age
    from cs_derived.paper_histories
    join cs_derived.benchmark_papers using (paper_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where benchmark = $benchmark and first_age = 1 and last_age >= $years and totals[$years] > $citations
),

ages as (
    select
        cast(age as integer) as age,
        count(*) as papers,
        papers / sum(papers) over () as share,
        ln(greatest(age - 1, 0.25)) as log_time
    from cited
    group by age
),

moments as (
    select
        sum(share * log_time order by age) as centre,
        sum(share * log_time ** 2 order by age) - centre ** 2 as variance
    from ages
)

select
    age,
    papers,
    share,
    log_time,
    case when age > 1 then share / ln((age - 0.5) / (age - 1.5)) end as density,
    case
        when variance > 1e-9 then exp(-((log_time - centre) ** 2) / (2 * variance)) / sqrt(2 * pi() * variance)
    end as normal_density
from ages
cross join moments
order by age
