-- One row per code that has references. `citing_key` is its paper's key or, if that is unknown, a
-- negative number that all spellings of the id share.
with citers as (
    select source_id, citing as code, count(*) as lists
    from cs_base.reference_lists
    group by source_id, citing
),

unknown_citers as (
    select source_id, code, citers.lists, {{ doi_or_id("ids.id") }} as unknown_id
    from citers
    anti join cs_derived.cited_codes using (source_id, code)
    join cs_base.reference_ids as ids using (source_id, code)
),

keyed as (
    select source_id, code, paper_key as citing_key, year, null as unknown_id, lists
    from citers
    join cs_derived.cited_codes using (source_id, code)
    union all
    select
        source_id, code, -min({{ row_key("source_id", "code") }}) over (partition by unknown_id),
        null, unknown_id, lists
    from unknown_citers
)

select
    source_id,
    code,
    citing_key,
    year,
    unknown_id,
    sum(lists) over (partition by citing_key) = 1 as has_one_list
from keyed
