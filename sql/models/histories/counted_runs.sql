-- One row per unbroken run of years for which a source of counts covers a paper, and whose starting
-- total is known: the run begins at publication, or with a lump, which is one total for all earlier
-- years.
-- stored: no
with copies as (
    select
        copies.paper_key,
        copies.published,
        copies.is_only_copy,
        greatest(coverage.first_year, copies.published) as first_year,
        coverage.through,
        coverage.reach,
        case
            when not histories.is_remainder or coverage.first_year > copies.published then histories.lump
        end as lump,
        histories.total,
        histories.years,
        histories.counts
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    join cs_derived.source_coverage as coverage using (source_id)
    where coverage.first_year <= copies.published or histories.lump is not null
),

openings as (
    select paper_key, first_year, arg_max(coalesce(lump, 0), (reach, total, coalesce(lump, 0))) as opening
    from copies
    where not is_only_copy
    group by paper_key, first_year
),

anchors as (
    select paper_key, run, min(year) as first_year, arg_min(opening, year) as opening
    from cs_derived.merged_years
    join (select paper_key, first_year as year, opening from openings) as known
        using (paper_key, year)
    group by paper_key, run
)

select paper_key, published, first_year, through, coalesce(lump, 0) as opening, years, counts
from copies
where is_only_copy and published is not null
union all
select
    paper_key,
    merged.published,
    anchors.first_year,
    max(merged.year),
    anchors.opening,
    list(merged.year),
    list(merged.citations)
from cs_derived.merged_years as merged
join anchors using (paper_key, run)
where merged.year >= anchors.first_year
group by paper_key, merged.published, anchors.first_year, anchors.opening
