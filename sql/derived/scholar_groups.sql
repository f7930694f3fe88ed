-- One row per benchmark that ranks scholars within groups, and scholar, member or not.
-- after: cs_derived.benchmark_keys, cs_derived.scholar_details, cs_derived.career_spans
select 0 as benchmark_key, 0 as scholar_key, cast(0 as bigint) as group_id, '' as label
where false
/* scholar groups */
