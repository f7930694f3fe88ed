-- One row per paper's record whose stated total is far from the sum of its yearly counts. One of the
-- two is then wrong, so the paper's years are unknown, unless `is_set_aside` is false. Databases cannot
-- date every citation, so a gap of up to five citations, or a quarter of the larger, is normal.
with stated as (
    select source_id, line, paper_id, year, paper_rows.stated_citations, is_export, first_year
    from cs_base.paper_rows
    join cs_derived.paper_sources using (source_id)
    anti join cs_derived.superseded_rows using (source_id, line)
    where paper_rows.stated_citations is not null
),

-- If an export's years start after publication, the rest of its total is the earlier citations, not a
-- gap.
exported as (
    select
        source_id, line, stated.paper_id, stated_citations, true as is_export,
        histories.total - case when is_remainder then coalesce(lump, 0) else 0 end as counted
    from stated
    join cs_base.histories using (source_id, line)
    where is_export and (not is_remainder or coalesce(first_year, 0) <= year)
),

-- Tables may repeat a paper's years or split them, so its total lies between their largest and their
-- sum.
tabled as (
    select paper_key, max(total) as largest_total, sum(total) as summed_total
    from cs_base.histories
    join cs_derived.paper_id_lookup as papers on papers.name = histories.paper_id
    where exists (select 1 from stated where not is_export)
    group by paper_key
),

-- References count only the citations from within their list, and cannot be held to a total.
listed as (
    select
        source_id, line, stated.paper_id, stated_citations, false as is_export,
        greatest(coalesce(largest_total, 0), least(stated_citations, coalesce(summed_total, 0))) as counted
    from stated
    join cs_derived.paper_id_lookup as papers on papers.name = stated.paper_id
    left join tabled using (paper_key)
    where
        not is_export
        and coalesce(first_year, 0) <= stated.year
        -- A file none of whose papers has counts is a list of totals.
        and source_id in (
            select source_id from stated join cs_derived.paper_id_lookup on name = paper_id semi join tabled using (paper_key)
        )
        and (summed_total is not null or not exists (select 1 from cs_base.reference_lists))
),

compared as (
    select *, abs(stated_citations - counted) > greatest(5, greatest(stated_citations, counted) / 4) as is_far
    from (
        select * from exported
        union all
        select * from listed
    ) as records
),

-- If most of a table's totals are far off, they are from another date or database. Leaving out
-- those papers would leave only the little cited ones.
files as (
    select source_id, count(*) >= 20 and 2 * count(case when is_far then 1 end) > count(*) as is_otherwise_counted
    from compared
    where not is_export and counted > 5
    group by source_id
)

select
    source_id,
    line,
    papers.paper_key,
    compared.is_export,
    stated_citations,
    cast(counted as bigint) as counted,
    case
        -- An export's yearly counts are trusted if they exceed its total, which can lag behind them.
        when compared.is_export then counted < stated_citations
        else counted = 0 or not coalesce(is_otherwise_counted, false)
    end as is_set_aside
from compared
join cs_derived.paper_id_lookup as papers on papers.name = compared.paper_id
left join files using (source_id)
where is_far
