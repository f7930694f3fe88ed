-- name: place
-- This runs on the user's own connection, where a macro could stand in for a function.
select database_name, path, system.main.current_setting('search_path')
from system.main.duckdb_databases()
where database_name = system.main.current_database();

-- name: prepare
set session integer_division = false;
set session ieee_floating_point_ops = true;
set session default_order = 'asc';
set session default_null_order = 'nulls_last';
set session default_collation = '';
set session preserve_insertion_order = true;
set session enable_progress_bar = false;
set session arrow_lossless_conversion = false;

-- name: mark
set variable hosts_search_path = $search_path;

-- name: search_path
select system.main.getvariable('hosts_search_path');

-- name: tune_for_writing
set session preserve_insertion_order = false;

-- name: disabled_optimizers
select current_setting('disabled_optimizers');

-- name: is_read_only
select readonly from duckdb_databases() where database_name = current_database();

-- name: has_citesql
select count(*) > 0
from duckdb_tables()
where database_name = current_database() and schema_name = 'cs_base' and table_name = 'migrations';

-- name: namesakes
select schema_name
from duckdb_schemas()
where database_name = current_database() and list_contains($names, lower(schema_name))
union all
select database_name from duckdb_databases() where list_contains($names, lower(database_name));
