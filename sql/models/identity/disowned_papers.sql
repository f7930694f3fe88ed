-- One row per paper that the user has taken out of one scholar's record.
-- stored: no
select scholars.scholar_key, papers.paper_key
from cs_derived.correction_matches
join cs_derived.kept_scholars as scholars using (scholar_id)
join cs_derived.kept_papers as papers using (paper_id)
where is_in_force and is_paper_found and action = 'exclude'
