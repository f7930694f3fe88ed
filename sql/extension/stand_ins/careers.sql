-- A career starts with the first paper. Every count is known.
with records as (
    select scholar_key, published, unnest(range(len(totals))) as later, unnest(totals) as citations
    from cs_derived.paper_histories
    join (select scholar_key, paper_key from cs_derived.authored) as authored using (paper_key)
),

years as (
    select scholar_key, cast(published + later as integer) as year, min(published) as first_year, list(citations) as counts
    from records
    group by all
)

select
    scholar_key,
    year,
    year - first_year + 1 as age,
    true as is_covered,
    cast(len(counts) as integer) as papers,
    cast(list_sum(counts) as bigint) as citations,
    cast({{ h_index_of("counts") }} as integer) as h_index
from years
