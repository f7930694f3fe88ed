-- Ids are matched as text, and come back in their own type.
select
    cast(row_number() over () as integer) as paper_key,
    case
        when paper_id is null then error('A paper has no paper_id.')
        when count(*) > 1 then error(concat('The paper ', paper_id, ' is listed twice. Keep one row for each paper.'))
        else paper_id
    end as paper_id,
    {{ whole_number("any_value(year)", limits.FIRST_YEAR, limits.LAST_YEAR, "'The year of the paper ', paper_id") }}
        as year
from query_table(given_papers) as papers
where {{ has_usual_settings() }}
group by papers.paper_id
