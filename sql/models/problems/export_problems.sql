-- One row per problem that comes with exports from citation databases.
select
    source_id,
    'set aside by type' as kind,
    paper_id as subject,
    concat('left out as ', minor_kind) as action,
    '`citesql include` brings one back, and --all-types ranks them all' as cure
from cs_derived.listed_papers
where minor_kind is not null
union all
select
    source_id,
    'export looks cut',
    names.source,
    concat('the report has ', shortfall),
    'load its other batches or pages too'
from cs_derived.cut_exports
join cs_derived.source_names as names using (source_id)
where scholar_id is null
union all
select
    source_id,
    'export with no owner',
    names.source,
    'its papers are ranked, but count for no scholar',
    'if they are one person''s, load it again with --scholar ID or --scholar-per-file'
from cs_base.sources
join cs_derived.source_names as names using (source_id)
where is_export and owner is null and provider <> 'OpenAlex'
union all
select distinct
    source_id, 'records merged', paper_merges.alias,
    concat('the same paper as ', paper_merges.paper_id, '; their citations are not added up'), null
from cs_derived.paper_merges
join cs_base.paper_rows as merged on merged.paper_id = paper_merges.alias
where regexp_matches(paper_merges.alias, '^W[0-9]+$') and regexp_matches(paper_merges.paper_id, '^W[0-9]+$')
union all
select source_id, 'owner matched by name', author_id, concat('read as the scholar ', scholar_id), null
from cs_derived.ranked_authors
where is_by_name
