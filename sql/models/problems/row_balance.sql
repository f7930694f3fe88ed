-- One row per kind of row that was read about papers: how many are used and how many are set aside.
-- The rest only repeat another. data_problems gives the reasons.
with papers as (
    select
        (select count(*) from cs_base.paper_rows) as rows_read,
        count(case when year is not null and is_kept then 1 end) as used,
        count(*) + (
            select count(distinct paper_id)
            from cs_base.paper_rows
            semi join cs_base.deleted_works using (paper_id)
            anti join cs_derived.listed_papers using (paper_id)
        ) as different
    from cs_derived.listed_papers
),

authorships as (
    select
        (select count(*) from cs_base.authorship_rows) as rows_read,
        (select count(*) from cs_derived.authored where in_record) as used,
        (select count(*) from cs_derived.authored where not in_record) + (
            select count(*)
            from cs_base.authorship_rows
            where
                scholar_id in (select name from cs_derived.scholar_id_lookup where scholar_key is null)
                or paper_id in (
                    select alias from cs_derived.paper_aliases where paper_key is null
                    union all
                    select paper_id from cs_derived.listed_papers where not is_kept
                )
        ) + (
            select count(*)
            from cs_derived.applied_corrections
            semi join cs_derived.kept_papers using (paper_id)
            where is_applied and scholar_id is not null
        ) as set_aside
),

-- A long table has a row for each count, and a wide one a row for each history.
tables as (
    select
        sum(len(years)) as entries,
        case
            when layout in ('citations', 'citations by age') and count(*) < row_count then row_count
            else 0
        end as long_rows
    from cs_base.histories
    join cs_derived.paper_sources using (source_id)
    group by source_id, layout, row_count
),

histories as (
    select sum(entries) as entries, sum(greatest(entries, long_rows)) as cells from tables
),

shared_years as (
    select distinct paper_key, unnest(years) + year_offset as year
    from cs_base.histories
    join cs_derived.history_copies using (source_id, line)
    where not is_only_copy and published is not null
),

counts as (
    select
        coalesce(cells, 0) as rows_read,
        (select count(*) from shared_years) + (
            select coalesce(sum(entries), 0) from cs_derived.history_copies where is_only_copy and published is not null
        ) as used,
        coalesce(entries, 0) - (
            select coalesce(sum(entries), 0) from cs_derived.history_copies where published is not null
        ) as set_aside
    from histories
),

links as (
    select
        (select coalesce(sum(row_count), 0) from cs_derived.paper_sources where layout = 'references') as rows_read,
        (select coalesce(sum(len(cited)), 0) from cs_base.reference_lists) as listed,
        coalesce(sum(repeats), 0) as repeats,
        coalesce(sum(case
            when links.year is not null and papers.year is not null and counted.paper_key is null then citations
        end), 0) as used
    from cs_derived.reference_counts as links
    join cs_derived.kept_papers as papers on papers.paper_key = links.cited_key
    left join (select distinct paper_key from cs_derived.history_copies) as counted using (paper_key)
),

kinds as (
    select 1 as place, 'papers' as kind, rows_read, used, different - used as set_aside from papers
    union all
    select 3, 'authorships', rows_read, used, set_aside from authorships
    union all
    select 4, 'yearly counts', rows_read, used, set_aside from counts
    union all
    select 5, 'references', rows_read, used, listed - repeats - used from links
)

select
    place,
    kind,
    cast(rows_read as bigint) as rows_read,
    cast(used as bigint) as used,
    cast(set_aside as bigint) as set_aside
from kinds
