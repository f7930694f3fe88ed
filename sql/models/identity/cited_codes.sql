-- One row per code of a list of references that stands for a known paper.
select
    ids.source_id,
    ids.code,
    papers.paper_key,
    papers.year,
    count(*) over (partition by ids.source_id, papers.paper_key) = 1 as is_only_spelling
from cs_base.reference_ids as ids
join cs_derived.paper_id_lookup as papers on papers.name = ids.id
