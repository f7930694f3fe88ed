-- One row per paper and age at which its cumulative citations are known.
-- stored: no
select
    paper_key,
    published,
    cast(unnest(generate_series(first_age, last_age)) as integer) as age,
    unnest(totals) as citations
from cs_derived.paper_histories
