-- One row per paper that the tables of counts leave out as part of a whole batch, so that its citations
-- are unknown and not zero. A batch is all the papers of some scholars, or one unbroken stretch of a
-- file.
with papers as materialized (
    select
        paper_key,
        papers.source_id,
        counted.citations,
        -- Young papers are often uncited, and are no evidence.
        papers.year < calendar.last_year - 1 as is_mature
    from cs_derived.kept_papers as papers
    cross join cs_derived.calendar
    left join (
        select paper_key, max(total) as citations from cs_derived.history_copies group by paper_key
    ) as counted using (paper_key)
    where
        not papers.is_export
        and papers.source_id not in (select source_id from cs_derived.totals_files)
        and not exists (select 1 from cs_base.settings where name = 'absent')
        and not exists (select 1 from cs_base.reference_lists)
),

records as materialized (
    select
        scholar_key,
        count(case when is_mature then 1 end) as size,
        count(case when is_mature then citations end) as cited
    from cs_derived.authored
    join papers using (paper_key)
    group by scholar_key
),

sizes as (
    select size, count(*) as scholars, count(case when cited = 0 then 1 end) as silent
    from records
    group by size
),

-- The record sizes at which scholars with no cited paper are over a thousand times as common as
-- expected from the other scholars' shares of uncited papers.
unlikely_sizes as (
    select sizes.size
    from sizes
    cross join (select size, cited, count(*) as scholars from records where cited > 0 group by size, cited) as others
    where sizes.silent > 0
    group by sizes.size, sizes.silent, sizes.scholars
    having
        sizes.silent > 1000 * sizes.scholars
        * sum(others.scholars * power(1 - others.cited / (others.size + 0.5), sizes.size)) / sum(others.scholars)
),

-- Within a file, keys run in the order of its lines.
stretches as (
    select source_id, min(paper_key) as first_key, max(paper_key) as last_key, count(*) as silent
    from papers
    where is_mature and citations is null
    group by source_id
),

everyone as (
    select count(*) as mature, count(citations) as cited from papers where is_mature
),

-- The files whose uncited papers are all on consecutive lines, where the chance of that is under one in
-- a million. A file sorted by citations does not count: it shows in a barely cited paper next to the
-- stretch.
unlikely_stretches as (
    select source_id
    from stretches
    cross join everyone
    join papers using (source_id)
    where
        is_mature
        and {{ is_beyond_chance("cited", "mature - silent", "silent") }}
    group by source_id
    having
        count(case when paper_key between first_key and last_key then citations end) = 0
        and coalesce(
            arg_min(citations, least(abs(paper_key - first_key), abs(paper_key - last_key))) > least(min(citations), 5),
            true
        )
)

select paper_key
from papers
where citations is null and source_id in (select source_id from unlikely_stretches)
union
select paper_key
from records
join cs_derived.authored using (scholar_key)
join papers using (paper_key)
where records.cited = 0 and papers.citations is null and exists (select 1 from unlikely_sizes)
