-- One row per paper that no source of counts mentions. Its citations come from references, or it is
-- uncited. An uncited paper is covered only as far as the other papers of its file are: keeping its
-- zeros longer would raise everyone else's percentile. An export's paper without counts is unknown, not
-- uncited, unless the export was read for its references.
-- stored: no
with uncounted as (
    select paper_key, year as published, source_id as listed_in
    from cs_derived.kept_papers
    anti join cs_derived.history_copies using (paper_key)
    anti join cs_derived.silent_papers using (paper_key)
    anti join cs_derived.unbalanced_totals using (paper_key)
    anti join cs_derived.totals_files using (source_id)
    where year is not null and (
        not is_export or source_id in (select source_id from cs_derived.paper_sources where layout = 'OpenAlex references')
    )
),

referenced as (
    select cited_key as paper_key, list(cast(year as smallint)) as years, list(citations) as counts
    from cs_derived.reference_counts
    where year is not null
    group by cited_key
),

cited as (
    select paper_key, source_id from cs_derived.history_copies
    union all
    select paper_key, 0 from referenced
),

files as (
    select papers.source_id as listed_in, min(first_year) as first_year, max(through) as through
    from cited
    join cs_derived.source_coverage as coverage using (source_id)
    join cs_derived.kept_papers as papers using (paper_key)
    where not coverage.is_export
    group by papers.source_id
),

overall as (
    select
        min(first_year) as first_year,
        max(through) as through,
        max(case when source_id = 0 then first_year end) as references_from,
        max(case when source_id = 0 then through end) as references_through
    from cs_derived.source_coverage
    where not is_export
)

select
    paper_key,
    uncounted.published,
    uncounted.published as first_year,
    case
        when referenced.years is not null then overall.references_through
        else coalesce(files.through, overall.through)
    end as through,
    0 as opening,
    referenced.years,
    referenced.counts
from uncounted
left join referenced using (paper_key)
left join files using (listed_in)
cross join overall
where
    uncounted.published >= case
        when referenced.years is not null then overall.references_from
        else coalesce(files.first_year, overall.first_year)
    end
