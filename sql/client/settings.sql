-- name: get
select max(value) from cs_base.settings where name = $name;

-- name: clear
delete from cs_base.settings where name = $name;

-- name: add
insert into cs_base.settings values ($name, $value);

-- name: reach
select greatest(
    (select max(reach) from cs_derived.source_spans),
    (select max(year) from cs_base.reference_lists),
    (select max(export_year) from cs_base.sources),
    (select max(year) from cs_derived.kept_papers)
);
