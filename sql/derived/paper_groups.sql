-- One row per benchmark that ranks papers within groups, and paper, member or not. The id follows
-- from the group's values alone, so it is the same in every database. Without groups it is 0.
-- after: cs_derived.benchmark_keys, cs_derived.paper_details
select 0 as benchmark_key, cast(0 as bigint) as paper_key, cast(0 as bigint) as group_id, '' as label
where false
/* paper groups */
