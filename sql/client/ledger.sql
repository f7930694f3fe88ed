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
    select source_id, paper_id as id, null as detail, text_key(title) as title
    from loaded_papers
    where source_id in $with_papers
    union
    select source_id, id, other, null
    from loaded_facts
    join cs_base.sources using (source_id)
    where source_id in $without_papers and kind = replace(layout, 'citations', 'yearly counts')
),

asked as (
    select one, other, id, detail, title from pairs join items on items.source_id = pairs.one
),

titles as (
    select distinct source_id, title from items
)

select one, asked.other, count(*), count(items.id), count(coalesce(items.id, titles.title))
from asked
left join items
    on items.source_id = asked.other and items.id = asked.id
    and items.detail is not distinct from asked.detail
left join titles on titles.source_id = asked.other and titles.title = asked.title
group by one, asked.other;

-- name: earliest_papers
select source_id, min(year) from cs_base.paper_rows where source_id in $ids group by source_id;

-- name: columns
select source_id, list(distinct name) from cs_base.attributes where source_id in $ids group by source_id;

-- name: papers_left
with leaving as (
    select source_id, owner, layout from cs_base.sources where source_id in $ids
),

staying as materialized (
    select paper_id, text_key(title) as title
    from loaded_papers
    where source_id in (
        select sources.source_id
        from cs_base.sources
        join leaving using (layout)
        where
            sources.source_id not in $outgoing
            and (sources.owner is not distinct from leaving.owner or sources.source_id in $heirs)
    )
)

select coalesce(min(papers.title), papers.paper_id) as name, min(year) as published
from loaded_papers as papers
anti join staying as by_id on by_id.paper_id = papers.paper_id
anti join staying as by_title on by_title.title = text_key(papers.title)
where source_id in $ids
group by papers.paper_id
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
