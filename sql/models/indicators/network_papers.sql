-- One row per paper whose place in the network of references is known, from its publication to the
-- year `through`. A paper that no reference names is uncited, unless its citations come from elsewhere.
with linked as (
    select paper_key from cs_derived.cited_codes
),

referenced as (
    select paper_key from cs_derived.paper_histories anti join cs_derived.history_copies using (paper_key)
),

papers as (
    select
        paper_key,
        year as published,
        source_id,
        paper_key in (select paper_key from linked) as is_linked,
        paper_key in (select paper_key from referenced) as is_counted_from_references
    from cs_derived.kept_papers
    where year is not null
),

-- In a file that has counts and no references, only the uncited papers would pass, and lift everyone else.
files as (
    select source_id from papers group by source_id having bool_or(is_linked) or bool_and(is_counted_from_references)
),

interruptions as (
    select published, min(missing.first_year) - 1 as through
    from (select distinct published from papers) as cohorts
    join cs_derived.missing_years as missing on missing.last_year >= cohorts.published
    group by published
)

select
    paper_key,
    cast(published as integer) as published,
    cast(least(coverage.through, interruptions.through, last_year) as integer) as through
from papers
semi join files using (source_id)
left join interruptions using (published)
cross join (select first_year, through from cs_derived.source_coverage where source_id = 0) as coverage
cross join cs_derived.calendar
where (is_linked or is_counted_from_references) and published between coverage.first_year and last_year
