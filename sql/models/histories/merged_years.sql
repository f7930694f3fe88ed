-- One row per year covered for a paper that has several copies of its history. Counts are never
-- added across copies: each year comes from the copy that covers later years, then the one that is
-- not superseded, then the one with the larger total. Plain tables together are one copy.
with last_ages as (
    -- A table by age says nothing of the ages beyond its last.
    select source_id, max(list_max(years)) as last_age
    from cs_base.histories
    semi join (select source_id from cs_derived.paper_sources where layout = 'citations by age') as by_age using (source_id)
    group by source_id
),

copies as (
    select
        copies.paper_key,
        case when coverage.is_export then {{ row_key("source_id", "line") }} else 0 end as copy_key,
        copies.published,
        greatest(coverage.first_year, copies.published) as first_year,
        least(coverage.through, last_ages.last_age + copies.year_offset) as through,
        coverage.reach,
        superseded.line is null as is_current,
        histories.total,
        copies.year_offset,
        histories.years,
        histories.counts
    from cs_derived.history_copies as copies
    join cs_base.histories using (source_id, line)
    join cs_derived.source_coverage as coverage using (source_id)
    left join last_ages using (source_id)
    left join cs_derived.superseded_rows as superseded using (source_id, line)
    where not copies.is_only_copy and copies.published is not null
),

entries as (
    select distinct paper_key, copy_key, published, unnest(years) + year_offset as year, unnest(counts) as citations
    from copies
),

counted as (
    select paper_key, copy_key, greatest(year, published) as year, sum(citations) as citations
    from entries
    group by paper_key, copy_key, greatest(year, published)
),

covered as (
    select
        paper_key,
        copy_key,
        published,
        (cast(reach as bigint) * 2 + cast(is_current as integer)) * 10000000000 + total as merit,
        unnest(generate_series(first_year, through)) as year
    from copies
),

chosen as (
    select
        paper_key,
        published,
        year,
        arg_max(coalesce(counted.citations, 0), (merit, coalesce(counted.citations, 0))) as citations
    from covered
    left join counted using (paper_key, copy_key, year)
    group by paper_key, published, year
)

select
    paper_key,
    published,
    cast(year as smallint) as year,
    cast(citations as integer) as citations,
    -- Consecutive years share this number.
    year - row_number() over (partition by paper_key order by year) as run
from chosen
