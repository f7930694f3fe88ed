-- Early against late citations, and early against late percentiles, for the same groups of papers
-- (Tian and Ipeirotis, Figs. 4b and 5b).
--
-- The groups cut the range of ln(1 + citations) at the later age into equal parts. Each figure is
-- the group's mean.
--
-- $benchmark text = all: The peer group.
-- $from_age integer = 5: The earlier age.
-- $age integer = 30: The later age.
-- $bins integer = 30: The number of groups, of which the empty ones are left out.
with papers as (
    select
        earlier.citations as early_citations,
        later.citations as late_citations,
        earlier.percentile as early_percentile,
        later.percentile as late_percentile,
        coalesce(ln(1 + later.citations) / nullif(max(ln(1 + later.citations)) over (), 0), 0) as place
    from v1.paper_percentiles as earlier
    join v1.paper_percentiles as later using (benchmark, paper_id)
    where
        benchmark = $benchmark
        and earlier.age = $from_age
        and later.age = $age
        and case when $bins > 0 then true else error('--bins must be 1 or more.') end
)

select
    cast(least(floor(place * $bins) + 1, $bins) as integer) as bin,
    count(*) as papers,
    min(late_citations) as fewest_citations,
    max(late_citations) as most_citations,
    avg(early_citations) as early_citations,
    avg(late_citations) as late_citations,
    round(avg(early_percentile), 8) as early_percentile,
    round(avg(late_percentile), 8) as late_percentile,
    $from_age as from_age,
    $age as age,
    $benchmark as benchmark
from papers
group by bin
order by bin
