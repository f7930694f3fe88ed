-- stored: no
select 1 as benchmark_key, scholar_key from cs_derived.kept_scholars where not has_members
union all
select 1, scholar_key from cs_derived.members where has_members
