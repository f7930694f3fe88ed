-- name: by_id_or_doi
select paper_id
from v1.papers
where paper_id = $text or doi = lower(regexp_extract($text, '10\..*')) or lower(paper_id) = lower($text)
qualify rank() over (order by paper_id = $text desc) = 1;
