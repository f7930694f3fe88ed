-- name: scholar_name
select coalesce(nullif(trim(name), ''), scholar_id) from v1.scholars where scholar_id = $scholar;

-- name: paper_title
select coalesce(nullif(trim(title), ''), paper_id) from v1.papers where paper_id = $paper;
