-- A table of counts with one year for each paper, which is mostly the year of its publication.
with tables as (
    select source_id
    from cs_derived.paper_sources
    where
        layout = 'citations' and reading is not null
        and options not like '%"counts": "yearly"%' and options not like '%"table": %'
),

spans as (
    select source_id, line, list_min(years) as first_year, list_max(years) as last_year
    from cs_base.histories
    semi join tables using (source_id)
),

one_year_each as (
    select source_id
    from spans
    group by source_id
    having bool_and(first_year = last_year) and min(first_year) < max(first_year)
)

select
    source_id,
    concat(
        'has one count for each paper, in the year of its publication, so these may be totals. ',
        'Load it alone with --table papers if they are, or with --counts yearly if not.'
    ) as question
from (select * from spans semi join one_year_each using (source_id)) as spans
join cs_derived.history_copies as copies using (source_id, line)
group by source_id
having 2 * count(case when spans.first_year = copies.published then 1 end) > count(*)
