-- One row: all known citations up to the last year. A paper with only a total adds that.
with runs as not materialized (
    select paper_key, totals[last_age - first_age + 1] as citations from cs_derived.paper_histories
)

select cast(coalesce(sum(citations), 0) as bigint) as citations
from (
    select citations from runs anti join cs_derived.incomplete_papers using (paper_key)
    union all
    -- Only an incomplete history can have several runs.
    select max(citations) from runs semi join cs_derived.incomplete_papers using (paper_key) group by paper_key
    union all
    select citations from cs_derived.totals_only
) as latest
