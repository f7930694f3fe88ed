-- One row per paper that has any further column.
-- after: cs_derived.attribute_types
select
    cells.paper_id
{{ pivoted(db.columns("paper")) -}}
from cs_derived.paper_values as cells
group by cells.paper_id
