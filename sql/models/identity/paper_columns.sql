-- One row per paper that has any further column.
-- after: cs_derived.attribute_types
select
    id as paper_id
{{ pivoted(db.columns("paper")) -}}
from cs_derived.attribute_values as cells
where entity = 'paper'
group by id
