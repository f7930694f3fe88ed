-- One row per record of which the same database has a later version, as in the partitions of a
-- snapshot.
select source_id, line
from cs_base.paper_rows
where updated is not null
qualify updated < max(updated) over (partition by paper_id)
