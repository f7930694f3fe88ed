-- name: objects
select schema_name, table_name as name, 'table' as kind
from duckdb_tables()
where database_name = current_database()
union all
select schema_name, view_name, 'view'
from duckdb_views()
where database_name = current_database() and not internal;

-- name: applied_migrations
select version, name, sha256 from cs_base.migrations order by version;

-- name: record_migration
insert into cs_base.migrations values ($version, $name, $sha256, timezone('UTC', now()));

-- name: create_schemas
create schema if not exists cs_derived;
create schema if not exists cs_results;
create schema if not exists v1;

-- name: drop_derived
drop schema if exists cs_derived cascade;
drop schema if exists cs_results cascade;

-- name: attribute_types
select name, type from cs_derived.attribute_types where entity = $entity order by name;

-- name: tune_for_writing
set preserve_insertion_order = false;
set enable_progress_bar = false;
-- Merging half-full row groups would compress everything that was just written a second time.
set max_vacuum_tasks = 0;
-- Trying these compression methods on every column would take a tenth of a load, to save a third of the
-- file. Only a snapshot is written with them.
set disabled_compression_methods = 'dictionary,fsst,rle,alp,alprd';

-- name: begin_draft
-- A draft that is cut short is thrown away, so only its last write needs to reach the disk.
set variable is_draft = true;
set fsync_mode = 'none';
set checkpoint_threshold = '1TB';

-- name: is_draft
select getvariable('is_draft');

-- name: finish_draft
reset fsync_mode;
commit;
checkpoint;

-- name: join_as_written
set disabled_optimizers = 'join_order,build_side_probe_side';

-- name: join_as_planned
reset disabled_optimizers;

-- name: functions
select lower(function_name) from system.main.duckdb_functions() where not internal or database_name = 'system';

-- name: prefer_built_ins
-- The first entry must be a schema of the file, since it decides which database is current.
set search_path = 'v1,system.main,main';

-- name: public_views
select view_name
from duckdb_views()
where database_name = current_database() and schema_name = 'v1'
order by view_name;

-- name: own_objects
-- What an analyst has made in `main`. Our views there carry the comment of the view they point to.
with views as (
    select schema_name, view_name, comment
    from duckdb_views()
    where database_name = current_database() and not internal
)

select lower(table_name)
from duckdb_tables()
where database_name = current_database() and schema_name = 'main'
union all
select lower(view_name)
from (select * from views where schema_name = 'main') as unversioned
anti join (select * from views where schema_name = 'v1') as versioned using (view_name, comment);

-- name: described_twice
select view_name
from duckdb_views()
where database_name = current_database() and schema_name in ('v1', 'main') and comment is not null
group by view_name, comment
having count(*) = 2;

-- name: contents
select schema_name, table_name, estimated_size
from duckdb_tables()
where database_name = current_database() and schema_name not like 'cs\_%' escape '\'
union all
select schema_name, view_name, null from duckdb_views() where database_name = current_database() and not internal
union all
select schema_name, function_name, null
from duckdb_functions()
where database_name = current_database() and not internal
order by all;

-- name: own_definitions
-- What an analyst has made, in any schema. Our views in `main` carry the comment of their twin in v1.
with views as (
    select * from duckdb_views() where database_name = current_database() and not internal
)

select schema_name, table_name, true as is_table, concat(sql, comment)
from duckdb_tables()
where database_name = current_database() and schema_name not like 'cs\_%' escape '\'
union all
select schema_name, view_name, false, concat(sql, comment)
from views
anti join (select * from views where schema_name = 'v1') as versioned using (view_name, comment)
where schema_name not like 'cs\_%' escape '\'
union all
select schema_name, function_name, false, concat(cast(parameters as varchar), macro_definition)
from duckdb_functions()
where database_name = current_database() and not internal;

-- name: macro_text
select macro_definition from duckdb_functions() where database_name = current_database() and function_name = $name;

-- name: bytes_in
select parse_formatted_bytes($size);

-- name: memory_allowed
select parse_formatted_bytes(current_setting('memory_limit'));
