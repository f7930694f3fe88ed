-- One row per year covered for a paper that has several copies of its history. Counts are never
-- added across copies.
with copies as (
    select
        source_id,
        line,
        copies.paper_key,
        copies.published,
        greatest(coverage.first_year, copies.published) as first_year,
        coverage.through,
        histories.years,
        histories.counts
    from cs_derived.history_copies as copies
    join cs_base.histories using (source_id, line)
    join cs_derived.source_coverage as coverage using (source_id)
    where not copies.is_only_copy and copies.published is not null
),

covered as (
    select distinct paper_key, published, unnest(generate_series(first_year, through)) as year
    from copies
),

entries as (
    select distinct paper_key, published, unnest(years) as year, unnest(counts) as citations
    from copies
),

counted as (
    select paper_key, greatest(year, published) as year, sum(citations) as citations
    from entries
    group by paper_key, greatest(year, published)
)

select
    paper_key,
    covered.published,
    cast(year as smallint) as year,
    cast(coalesce(counted.citations, 0) as integer) as citations,
    -- Consecutive years share this number.
    year - row_number() over (partition by paper_key order by year) as run
from covered
left join counted using (paper_key, year)
