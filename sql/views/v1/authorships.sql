-- One row per ranked scholar and paper of theirs.
select
    papers.paper_id,
    scholars.scholar_id,
    authored.in_record  -- False if the paper has no year or is dated before the career start.
from cs_derived.authored
join cs_derived.paper_keys as papers using (paper_key)
join cs_derived.scholar_keys as scholars using (scholar_key)
