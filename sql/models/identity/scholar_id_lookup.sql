-- One row per id by which an authorship names someone. `scholar_key` is NULL for a co-author who
-- is not ranked.
select authors.author_id as name, authors.source_id, scholars.scholar_key
from cs_derived.ranked_authors as authors
left join cs_derived.kept_scholars as scholars using (scholar_id)
