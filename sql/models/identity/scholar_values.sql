-- One row per filled cell of a further column of scholars. An export's author goes by the scholar's id.
-- stored: no
select coalesce(authors.scholar_id, cells.id) as scholar_id, cells.name, {{ ranked_value }} as ranked_value
from cs_derived.scholar_attributes as cells
join cs_derived.source_priorities as sources using (source_id)
anti join cs_derived.superseded_rows using (source_id, line)
left join cs_derived.ranked_authors as authors on authors.author_id = case when sources.is_export then cells.id end
