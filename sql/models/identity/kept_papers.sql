-- One row per paper that is not set aside.
-- stored: no
select paper_key, paper_id, year, source_id, is_export
from cs_derived.listed_papers
where minor_kind is null
