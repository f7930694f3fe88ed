select
    cast(row_number() over () as integer) as scholar_key,
    coalesce(scholar_id, error('An authorship has no scholar_id.')) as scholar_id
from query_table(given_authorships) as authorships
group by authorships.scholar_id
