-- One row per report whose files look cut short: they hold fewer papers than the report says it
-- has or, where it does not say, no more than its files of exactly the vendor's batch size do.
with files as (
    select
        source_id,
        authors.scholar_id,
        provider,
        coalesce(export_year, last_year) as exported,
        case when authors.scholar_id is null then stated_rows end as size,
        stated_rows,
        is_full_batch
    from (select * exclude (is_export) from cs_base.sources where is_export) as sources
    left join (select author_id, scholar_id from cs_derived.ranked_authors) as authors
        on authors.author_id = sources.owner
),

numbered as (
    select *, min(source_id) over (partition by scholar_id, provider, exported, size) as report_id
    from files
),

-- A paper that several files have counts once, but two rows of one file are two.
papers as (
    select
        report_id,
        paper_id,
        row_number() over (partition by source_id, paper_id order by line) as occurrence,
        is_full_batch
    from numbered
    join cs_base.paper_rows using (source_id)
),

tallies as (
    select
        report_id,
        count(distinct (paper_id, occurrence)) as loaded_rows,
        count(distinct (paper_id, occurrence)) filter (where is_full_batch) as in_full_batches
    from papers
    group by report_id
),

reports as (
    select
        report_id,
        scholar_id,
        max(stated_rows) as stated_rows,
        exported is not distinct from max(exported) over (partition by scholar_id, provider) as is_newest
    from numbered
    group by report_id, scholar_id, provider, exported
)

select report_id as source_id, scholar_id, loaded_rows, stated_rows
from reports
join tallies using (report_id)
where
    coalesce(loaded_rows < stated_rows, loaded_rows = in_full_batches)
    and (is_newest or scholar_id is null)
