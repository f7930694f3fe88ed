-- stored: no
select scholar_key, scholar_id, '' as name, false as is_incomplete from cs_derived.kept_scholars
