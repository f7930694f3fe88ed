-- One row per source and year in which it has rows. All references together are source 0.
-- A year is busy when so many papers are cited in it, of many ages or year after year, that a
-- neighbouring year without a single citation means missing data, not chance.
with entries as (
    select source_id, copies.published, unnest(years) as year, unnest(counts) as citations, 1 as entries
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    union all
    select 0, papers.year, links.year, links.citations, links.citations
    from cs_derived.reference_counts as links
    join cs_derived.paper_keys as papers on papers.paper_key = links.cited_key
    where links.year is not null
),

cohorts as (
    select source_id, year, published, sum(citations) as citations, sum(entries) as entries
    from entries
    group by source_id, year, published
),

years as (
    select
        source_id,
        year,
        cast(sum(citations) as bigint) as citations,
        min(published) as oldest_paper,
        sum(entries) >= 20 as is_crowded,
        count(*) as cohorts
    from cohorts
    group by source_id, year
)

select
    source_id,
    year,
    citations,
    oldest_paper,
    is_crowded and (
        cohorts >= 5 or count(case when is_crowded then 1 end) over nearby >= 4
    ) as is_busy
from years
window nearby as (partition by source_id order by year range between 3 preceding and 3 following)
