-- One row per record of which the same database has a later version, as in the partitions of a
-- snapshot, or which it has deleted.
with outdated as (
    select source_id, line
    from cs_base.paper_rows
    where updated is not null
    qualify updated < max(updated) over (partition by paper_id)
)

select source_id, line from outdated
union
select source_id, line
from cs_base.paper_rows
semi join cs_base.deleted_works using (paper_id)
where source_id in (select source_id from cs_derived.paper_sources where provider = 'OpenAlex')
