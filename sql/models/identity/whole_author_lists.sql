-- The tables of authorships that seem to name every author, and not just the people to rank. Such a
-- table has co-authors from outside the scholars table, or many people who appear only once; a table of
-- colleagues who publish together has neither. It also seldom lists fewer authors than a stated
-- author_count. Exports are not among them: an export states author_count, or the number is unknown.
-- stored: no
with authorships as (
    select * from cs_derived.paper_authors
    join cs_derived.papers_with_standard_columns using (paper_key)
    where
        source_id not in (select source_id from cs_derived.paper_sources where is_export)
        and coalesce(year <= (select max(cast(value as integer)) from cs_base.settings where name = 'last_year'), true)
),

people as (
    select source_id, 3 * count_if(papers = 1) >= count(*) as has_passers_by
    from (select source_id, count(distinct paper_key) as papers from authorships group by source_id, author) as authors
    group by source_id
),

lists as (
    select
        source_id,
        paper_key,
        count(distinct author) as listed,
        bool_or(is_unlisted) as has_outsider,
        max(author_count) as author_count
    from authorships
    group by source_id, paper_key
)

select source_id
from lists
join people using (source_id)
group by source_id, has_passers_by
having case (select max(value) from cs_base.settings where name = 'author_lists')
    when 'complete' then true
    when 'partial' then false
    else
        (
            (has_passers_by and 3 * count_if(listed > 1) >= count(*))
            or 10 * count_if(listed > 1 and has_outsider) >= count(*)
        )
        and 10 * count(*) filter (where listed < author_count) <= count(author_count)
end
