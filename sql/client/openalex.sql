-- name: works
-- One row per record, which is a work or a page of them. Numbers stay text, so that a bad one can
-- be named.
select
    work.results is not null as is_page,
    work.meta.count as stated_rows,
    regexp_extract(work.id, 'W[0-9]+$') as id,
    nullif(lower(regexp_extract(work.doi, '10\..*')), '') as doi,
    coalesce(work.title, work.display_name) as title,
    work.publication_year,
    work.type,
    work.cited_by_count,
    work.counts_by_year,
    coalesce(work.primary_location.source.display_name, work.host_venue.display_name) as venue,
    work.primary_topic.field.display_name as field,
    work.is_retracted,
    -- A list holds the first 100 authors only, and does not always say so.
    coalesce(work.is_authors_truncated, len(work.authorships) = 100, false) as lacks_authors,
    -- One person can stand in a list twice. Authors without an id of their own are all different.
    [
        authorship.author.id for authorship in work.authorships
        if not list_contains($placeholders, regexp_extract(authorship.author.id, 'A[0-9]+$'))
    ] as identified,
    coalesce(
        work.authors_count,
        case when not lacks_authors then nullif(len(work.authorships), 0) end
    ) - coalesce(list_count(identified) - list_unique(identified), 0) as author_count,
    case
        when work.is_paratext or work.type = 'paratext' then 'paratext'
        when work.type in ('erratum', 'retraction') then 'an erratum'
        when work.type in ('dataset', 'database', 'supplementary-materials') then 'a data set'
        when work.type = 'peer-review' then 'a peer review'
        when work.type = 'book-review' then 'a book review'
        when work.type = 'conference-abstract' then 'a conference abstract'
        when work.type = 'libguides' then 'a library guide'
        when work.type = 'other' then 'a work of the type "other"'
        when work.is_xpac then 'a work that the OpenAlex API hides'
    end as minor_kind,
    try_cast(work.updated_date as timestamp) as updated,
    work.authorships
from (select from_json(record, $shape) as work from records);

-- name: works_of_pages
select unnest(coalesce(cast(from_json(record, '{"results": ["json"]}').results as varchar[]), [record]))
    as record
from records;

-- name: authors
select distinct
    line,
    id as paper_id,
    regexp_extract(authorship.author.id, 'A[0-9]+$') as scholar_id,
    authorship.author.display_name as name,
    nullif(upper(regexp_extract(authorship.author.orcid, '[0-9-]{18}[0-9Xx]')), '') as orcid
from (select line, id, unnest(authorships) as authorship from works)
where scholar_id <> '' and not list_contains($placeholders, scholar_id);

-- name: references
-- OpenAlex's own counts leave out the citations from data sets, and no others.
select list_distinct([
    nullif(regexp_extract(cited, 'W[0-9]+$'), '')
    for cited in work.referenced_works
    if work.type is distinct from 'dataset'
])
from (select from_json(record, '{"type": "varchar", "referenced_works": ["varchar"]}') as work from records);

-- name: early_years
-- The latest whole history that was fetched for each work.
select paper_id, years, counts
from cs_base.histories
join cs_base.sources using (source_id)
where sources.path like 'openalex:%' and sources.first_year is null
qualify row_number() over (partition by paper_id order by sources.loaded_at desc) = 1;

-- name: fetched
select path, first_year is null as has_early_years from cs_base.sources where path like 'openalex:%';

-- name: sample
select author_id, orcid, institutions, size, seed, description from cs_base.peer_sample;

-- name: store_sample
insert into cs_base.peer_sample values ($author_id, $orcid, $institutions, $size, $seed, $description);

-- name: forget_sample
delete from cs_base.peer_sample;

-- name: benchmark
select scholars_condition from cs_base.benchmarks where benchmark = $name;

-- name: describe
update cs_base.benchmarks set description = $description where benchmark = $name;
