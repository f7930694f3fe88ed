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

-- name: prepare_rebuild
create schema if not exists cs_derived;
create schema if not exists v1;
-- An id without what people and spreadsheets change: case, a resolver's prefix, leading zeros.
create or replace temp macro loose_id(id) as regexp_replace(
    lower(id), '^((https?://)?((dx\.)?doi|openalex|orcid)\.org/|doi: ?)?0*', ''
);

-- name: attribute_types
select name, type from cs_derived.attribute_types where entity = $entity order by name;

-- name: tune_for_writing
set preserve_insertion_order = false;
set enable_progress_bar = false;
-- Merging half-full row groups would compress everything that was just written a second time.
set max_vacuum_tasks = 0;
