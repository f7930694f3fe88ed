-- One row per paper that is neither set aside nor excluded.
-- stored: no
select paper_key, paper_id, year, source_id, is_export
from cs_derived.listed_papers
where is_kept
