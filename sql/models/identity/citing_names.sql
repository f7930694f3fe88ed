-- One row per key that a citing paper can have, with the id to show for it.
-- stored: no
select paper_key as citing_key, paper_id as citing_id from cs_derived.kept_papers
union all
select distinct citing_key, unknown_id from cs_derived.citing_codes where citing_key < 0
