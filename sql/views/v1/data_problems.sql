-- One row per oddity in the input that did not stop the load, and what was done about it.
with problems as (
    select source_id, kind, subject, action, cure, null as paper_id, null as scholar_id
    from cs_derived.source_problems
    union all
    select source_id, kind, paper_id, action, cure, paper_id, null
    from cs_derived.paper_problems
    union all
    select source_id, kind, scholar_id, action, cure, paper_id, scholar_id
    from cs_derived.scholar_problems
    union all
    select source_id, kind, subject, action, cure, null, null
    from cs_derived.export_problems
    union all
    select source_id, kind, subject, action, cure, paper_id, null
    from cs_derived.balance_problems
    union all
    select null, kind, benchmark, action, cure, null, null
    from cs_derived.benchmark_problems
    union all
    select null, kind, subject, action, cure, null, scholar_id
    from cs_derived.correction_problems
)

select
    names.source,  -- The file it was found in.
    problems.kind,  -- The kind of problem.
    problems.subject,  -- The id, column or years it is about.
    problems.action,  -- What was found and what was done.
    problems.cure,  -- How to put it right, where there is a way.
    problems.paper_id,  -- The loaded paper it concerns, if any.
    problems.scholar_id  -- The ranked scholar it concerns, if any.
from problems
left join cs_derived.source_names as names using (source_id)
