-- name: first_malformed
select line
from records
where case when json_valid(record) then json_type(record) <> 'OBJECT' else true end
order by line
limit 1;

-- name: keys
select distinct unnest(keys) as key
from (select distinct json_keys(record) as keys from records)
order by key;

-- name: cells
select json_extract_string(record, $pointers::varchar[]) as cells from records;

-- name: elements
select cast(json as varchar)
from read_json_objects($path, format = 'array', maximum_object_size = $limit);

-- name: rows_as_records
select cast(to_json(batch) as varchar) from batch;
