-- One row per ranked scholar and paper of theirs, without what is excluded or set aside.
select
    papers.paper_id,
    scholars.scholar_id,
    authored.in_record  -- False if the paper has no year or is dated before the career start.
from cs_derived.authored
join cs_derived.kept_papers as papers using (paper_key)
join cs_derived.kept_scholars as scholars using (scholar_key)
