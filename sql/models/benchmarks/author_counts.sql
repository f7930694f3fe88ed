-- One row per benchmark that counts fractionally, and paper whose number of authors is known.
with listed as (
    select paper_key, count(distinct author) as authors
    from cs_derived.paper_authors
    semi join cs_derived.whole_author_lists using (source_id)
    group by paper_key
)

select benchmark_key, paper_key, cast(coalesce(nullif(author_count, 0), listed.authors) as integer) as authors
from cs_derived.papers_with_standard_columns
cross join cs_derived.benchmark_keys
left join listed using (paper_key)
where
    -- A constant lets the planner skip all this while no benchmark needs it.
    {{ "counting = 'fractional'" if db.uses("counting", "fractional") else "false" }}
    and coalesce(nullif(author_count, 0), listed.authors) is not null
