-- One row per paper or scholar and further column that has a value.
-- stored: no
select entity, id, name, min(value) as value
from cs_base.attributes
group by entity, id, name
