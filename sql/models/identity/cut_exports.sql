-- One row per report whose files look cut short: they hold fewer papers than the report says it
-- has or, where it does not say, no more than its files of exactly the vendor's batch size do.
-- Or their papers fall far short of the citations or the h-index that it gives for the whole.
with files as (
    select
        source_id,
        authors.scholar_id,
        provider,
        coalesce(export_year, last_year) as exported,
        case when authors.scholar_id is null then stated_rows end as size,
        stated_rows,
        stated_citations,
        stated_h_index,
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
        is_full_batch,
        paper_rows.stated_citations as citations
    from numbered
    join cs_base.paper_rows using (source_id)
),

different as (
    select report_id, bool_or(is_full_batch) as is_full_batch, max(citations) as citations
    from papers
    group by report_id, paper_id, occurrence
),

reports as (
    select
        report_id,
        scholar_id,
        max(stated_rows) as stated_rows,
        max(stated_citations) as stated_citations,
        max(stated_h_index) as stated_h_index,
        (exported is not distinct from max(exported) over (partition by scholar_id, provider)) as is_newest
    from numbered
    group by report_id, scholar_id, provider, exported
),

tallies as (
    select
        report_id,
        count(*) as loaded_rows,
        count(case when is_full_batch then 1 end) as in_full_batches,
        case when count(citations) = count(*) then sum(citations) end as citations,
        count(case when coalesce(citations >= stated_h_index, true) then 1 end) as h_papers
    from different
    join reports using (report_id)
    group by report_id
)

select
    report_id as source_id,
    scholar_id,
    case
        when loaded_rows < stated_rows then concat(loaded_rows, ' rows of the ', stated_rows, ' it states')
        when stated_rows is null and loaded_rows = in_full_batches
            then concat(loaded_rows, ' rows, which is the vendor''s batch size')
        -- A profile's own figures lag behind its papers' by a few citations.
        when stated_citations - citations > greatest(5, stated_citations / 10)
            then concat(citations, ' citations of the ', stated_citations, ' it states')
        when h_papers + 1 < stated_h_index
            then concat('too few papers for the h-index of ', stated_h_index, ' that it states')
    end as shortfall
from reports
join tallies using (report_id)
where shortfall is not null and (is_newest or scholar_id is null)
