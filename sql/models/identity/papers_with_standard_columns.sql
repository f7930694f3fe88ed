-- One row per paper, with the standard columns only. Join this and not papers_with_columns, whose further
-- columns can have any name.
-- stored: no
select paper_key, paper_id, year, title, venue, field, type, doi, author_count
from cs_derived.papers_with_columns
