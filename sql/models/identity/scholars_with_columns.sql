-- One row per ranked scholar, with every column that a benchmark's condition can use.
-- after: cs_derived.attribute_types
select
    scholars.scholar_key,
    scholars.scholar_id,
    exists (  -- noqa: LT01, LT06
        select 1 from cs_derived.cut_records as cut where cut.scholar_id = scholars.scholar_id
    ) as is_incomplete
{{ pivoted(db.columns("scholar")) -}}
from cs_derived.kept_scholars as scholars
left join cs_derived.scholar_values as cells on cells.scholar_id = scholars.scholar_id
group by scholars.scholar_key, scholars.scholar_id
