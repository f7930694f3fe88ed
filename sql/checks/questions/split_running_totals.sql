-- A paper's running totals that start again in another table, whose first would count as one year's.
with running as (
    select source_id, copies.paper_key, histories.paper_id, list_min(histories.years) as first_year
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    join cs_derived.paper_sources as sources using (source_id)
    where
        not copies.is_only_copy and not sources.is_export and histories.lump is null
        and sources.options like '%"counts": "running"%'
),

earliest as (
    select copies.paper_key, min(histories.first_cited) as first_cited
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    join cs_derived.paper_sources as sources using (source_id)
    where not copies.is_only_copy and not sources.is_export
    group by copies.paper_key
)

select
    source_id,
    concat(
        'carries on the running totals of paper ', paper_id, ' from another table. ',
        'Put all the years of running totals in one table.'
    ) as question
from running
join earliest using (paper_key)
where running.first_year > earliest.first_cited
