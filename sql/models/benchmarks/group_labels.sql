-- One row per benchmark and group of papers, with the values that its papers share.
select distinct benchmark_key, group_id, label from cs_derived.paper_groups
