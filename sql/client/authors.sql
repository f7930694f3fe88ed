-- name: whole_lists
-- The tables of authorships that seem to name every author, and not just the people to rank. Such
-- a table has co-authors from outside the scholars table, or many people who appear only once.
-- Colleagues who publish together are neither. It also seldom falls short of a stated
-- author_count. An export gives that count, or nothing.
with authorships as (
    select * from cs_derived.paper_authors
    join cs_derived.paper_facts using (paper_key)
    where
        source_id not in (select source_id from cs_base.sources where is_export)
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

-- name: counts
union all
select benchmark_key, paper_key, cast(coalesce(nullif(author_count, 0), listed) as integer) as authors
from cs_derived.paper_facts
cross join (select benchmark_key from cs_derived.benchmark_keys where counting = 'fractional') as benchmarks
left join (
    select paper_key, count(distinct author) as listed
    from cs_derived.paper_authors
    where source_id in ($whole_lists)
    group by paper_key
) as counted using (paper_key)
where authors is not null
