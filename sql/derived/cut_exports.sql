-- One row per report whose files look cut short: they hold fewer rows than the report says it has
-- or, where it does not say, every file is exactly the vendor's batch size.
with files as (
    select
        min(source_id) as source_id,
        authors.scholar_id,
        provider,
        stated_rows,
        coalesce(export_year, last_year) as exported,
        is_full_batch,
        row_count
    from (select * exclude (is_export) from cs_base.sources where is_export) as sources
    left join (select author_id, scholar_id from cs_derived.ranked_authors) as authors
        on authors.author_id = sources.owner
    where row_count > 0
    group by authors.scholar_id, provider, stated_rows, exported, is_full_batch, row_count, sha256, sheet
),

reports as (
    select
        min(source_id) as source_id,
        scholar_id,
        provider,
        exported,
        sum(row_count) as loaded_rows,
        max(stated_rows) as stated_rows,
        coalesce(sum(row_count) < max(stated_rows), bool_and(is_full_batch)) as is_cut
    from files
    group by scholar_id, provider, exported, case when scholar_id is null then stated_rows end
)

select source_id, scholar_id, cast(loaded_rows as bigint) as loaded_rows, stated_rows
from (
    select *, max(exported) over (partition by scholar_id, provider) as newest from reports
) as dated
where is_cut and (exported is not distinct from newest or scholar_id is null)
