-- name: histograms
with fitted as (
    select
        venue,
        case when $by_year then year end as year,
        unnest(['fitness', 'immediacy', 'longevity']) as parameter,
        unnest([fitness, immediacy, longevity]) as value
    from fits
    join cs_derived.papers_with_standard_columns using (paper_key)
    where fitness is not null
),

bins as (
    select venue, year, parameter, floor(value / $width) as bin, count(*) as papers
    from fitted
    group by venue, year, parameter, bin
)

select
    venue,
    year,
    parameter,
    bin * $width as bin_from,
    (bin + 1) * $width as bin_to,
    papers,
    papers / sum(papers) over histogram / $width as density,
    cast(sum(papers) over histogram as bigint) as group_papers
from bins
window histogram as (partition by venue, year, parameter)
qualify group_papers >= $min_papers
order by group_papers desc, venue, year, parameter, bin;
