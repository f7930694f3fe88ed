-- name: entries
select path, sha256, options, bool_or(is_export), list(source_id), min(coalesce(reading, 0))
from cs_base.sources
group by path, sha256, options
order by path, min(loaded_at);

-- name: ids
select source_id from cs_base.sources;

-- name: add
insert into cs_base.sources by name
select *, timezone('UTC', now()) as loaded_at from incoming;

-- name: filed_by_name
select owner, provider, named_owner, min(path)
from cs_base.sources
where named_owner is not null and options like '%"scholar_per_file"%'
group by owner, provider, named_owner
order by owner, provider, named_owner;

-- name: update
update cs_base.sources
set path = changed.path, options = changed.options
from (select unnest($changed, recursive := true)) as changed
where sources.source_id = changed.id;

-- name: listings
select
    source_id,
    layout,
    owner,
    named_owner,
    is_full_batch or coalesce(row_count < stated_rows, false) as is_batch,
    export_year,
    exported_on,
    first_year,
    last_year
from cs_base.sources;

-- name: overlaps
-- For each pair in $ones and $others, how many of the first's items the second has: under the same
-- id, and under the same id or title. A paper's year, and so its id, may have been corrected.
with pairs as (
    select unnest($ones::integer[]) as one, unnest($others::integer[]) as other
),

items as materialized (
    select source_id, paper_id as id, null as detail, {{ text_key("title") }} as title
    from loaded_papers
    where source_id in $with_papers
    union
    select source_id, id, other, null
    from loaded_facts
    join cs_base.sources using (source_id)
    where source_id in $without_papers and kind = replace(layout, 'citations', 'yearly counts')
),

matches as (
    select items.source_id as one, others.source_id as other, id, detail, true as is_by_id
    from items
    join (select source_id, id as other_id, detail as other_detail from items) as others
        on other_id = id and other_detail is not distinct from detail
    where items.source_id <> others.source_id
    union all
    select items.source_id, others.source_id, id, detail, false
    from items
    join (select distinct source_id, title from items) as others using (title)
    where items.source_id <> others.source_id
),

shares as (
    select one, other, count_if(is_by_id) as by_id, count(distinct (id, detail)) as by_either
    from matches
    group by one, other
)

select one, other, size, coalesce(by_id, 0), coalesce(by_either, 0)
from pairs
join (select source_id as one, count(*) as size from items group by source_id) as sizes using (one)
left join shares using (one, other);

-- name: earliest_papers
select source_id, min(year) from cs_base.paper_rows where source_id in $ids group by source_id;

-- name: columns
select source_id, list(distinct name) from cs_base.attributes where source_id in $ids group by source_id;

-- name: papers_left
-- The papers that would be lost with each replaced export: no remaining source of the same layout and
-- owner as its replacement has their id or title.
with leaving as (
    select unnest($heirs, recursive := true)
),

successors as (
    select distinct report, sources.source_id
    from (select report, unnest(heirs) as source_id from leaving) as heirs
    join cs_base.sources as heir using (source_id)
    join cs_base.sources
        on sources.layout = heir.layout and sources.owner is not distinct from heir.owner
    where sources.source_id not in $outgoing
),

staying as materialized (
    select report, paper_id, {{ text_key("title") }} as title from loaded_papers join successors using (source_id)
)

select leaving.report, coalesce(min(papers.title), papers.paper_id) as name, min(year) as published
from leaving
join loaded_papers as papers on papers.source_id = leaving.earlier
anti join staying as by_id on by_id.report = leaving.report and by_id.paper_id = papers.paper_id
anti join staying as by_title
    on by_title.report = leaving.report and by_title.title = {{ text_key("papers.title") }}
group by leaving.report, papers.paper_id
order by published, name;

-- name: source_tables
select table_name
from duckdb_columns()
where database_name = current_database() and schema_name = 'cs_base' and column_name = 'source_id';

-- name: facts
create or replace temp view loaded_papers as
select papers.source_id, paper_id, min(year) as year, min(titles.value) as title
from cs_base.paper_rows as papers
left join cs_base.attributes as titles
    on titles.source_id = papers.source_id and titles.id = papers.paper_id
    and titles.entity = 'paper' and titles.name = 'title'
group by papers.source_id, paper_id;

create or replace temp view loaded_facts as
select source_id, 'papers' as kind, paper_id as id, null as other from cs_base.paper_rows
union all
select source_id, 'scholars', scholar_id, null from cs_base.scholar_rows
union all
select source_id, 'authorships', paper_id, scholar_id from cs_base.authorship_rows
union all
select refs.source_id, 'references', citing.id, cited.id
from (select source_id, citing, unnest(cited) as cited from cs_base.reference_lists) as refs
join cs_base.reference_ids as citing
    on citing.source_id = refs.source_id and citing.code = refs.citing
join cs_base.reference_ids as cited
    on cited.source_id = refs.source_id and cited.code = refs.cited
union all
select source_id, 'yearly counts', paper_id, cast(unnest(years) as varchar) from cs_base.histories
union all
select distinct source_id, 'columns', name, entity from cs_base.attributes;

-- name: kinds
select distinct kind from loaded_facts where source_id in $ids;

-- name: losses
-- What the sources in $ids hold and no other source does. Tables of other kinds are not read.
with lost as (
    select id, other from loaded_facts where kind = $kind and source_id in $ids
    except
    select id, other from loaded_facts where kind = $kind and source_id not in $ids
)

select count(*), min(id) from lost having count(*) > 0;
