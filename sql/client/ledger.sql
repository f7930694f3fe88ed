-- name: entries
select path, sha256, options, bool_or(is_export), list(source_id)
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

-- name: move
update cs_base.sources set path = $path where source_id in $ids;

-- name: source_tables
select table_name
from duckdb_columns()
where database_name = current_database() and schema_name = 'cs_base' and column_name = 'source_id';

-- name: facts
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
