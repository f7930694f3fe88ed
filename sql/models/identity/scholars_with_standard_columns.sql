-- One row per scholar, with the columns that joins need. Join this and not scholars_with_columns, whose
-- further columns can have any name.
-- stored: no
select scholar_key, scholar_id, name, orcid, openalex_id, career_start, is_incomplete
from cs_derived.scholars_with_columns
