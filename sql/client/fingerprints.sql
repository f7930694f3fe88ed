-- name: of_rows
select {{ fingerprint }} from {{ rows }};

-- name: by_benchmark
select benchmark, fingerprint
from (
    select benchmark_key, {{ fingerprint }} as fingerprint from (
{{ rows }}
    ) group by benchmark_key
)
join cs_derived.benchmark_keys using (benchmark_key);

-- name: base_tables
select 'cs_base.' || table_name, bool_or(column_name = 'source_id') and table_name <> 'sources' as is_from_files
from duckdb_columns()
where database_name = current_database() and schema_name = 'cs_base' and table_name <> 'settings'
group by table_name
order by table_name;

-- name: of_inputs
-- A source's rows never change once they are loaded, so it is enough to know whose rows a table has.
{% for table, is_from_files in tables %}
select '{{ table }}', {{ fingerprint }}
{% if is_from_files %}
from (select source_id, loaded_at from (select distinct source_id from {{ table }}) join cs_base.sources using (source_id))
{% else %}
from {{ table }}
{% endif %}
union all
{% endfor %}
-- No model reads the settings left out here. The calendar reads today's year along with the last year.
select 'cs_base.settings', concat(year(current_date), ' ', {{ fingerprint }})
from cs_base.settings
where name not in ('built_from', 'definitions', 'fit', 'forecast', 'mix_databases', 'mix_dates');
