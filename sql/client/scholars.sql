-- name: by_id
select scholar_id from cs_derived.scholar_keys where scholar_id = $text;

-- name: everyone
select scholar_id, name, orcid, openalex_id, spans.first_year
from cs_derived.scholar_facts
left join cs_derived.career_spans as spans using (scholar_key)
order by scholar_id;

-- name: is_ranked
select count(*) > 0
from cs_derived.careers
join cs_derived.scholar_keys using (scholar_key)
where scholar_id = $scholar;

-- name: problems
select kind, action from v1.data_problems where scholar_id = $scholar order by kind, action;
