-- name: parsed
select json_serialize_sql(cast($sql as varchar));

-- name: functions
-- DuckDB marks all arithmetic on dates as able to vary, so the functions that read the clock or the
-- session are recognised by name instead.
select distinct
    lower(function_name),
    stability = 'VOLATILE' and function_name <> 'error'
    or internal and regexp_matches(
        function_name, '^((get_|txid_)?current.*|now|today|age|transaction_timestamp|getvariable|getenv|version)$'
    ),
    macro_definition
from duckdb_functions()
where list_contains($names, lower(function_name))
order by all;
