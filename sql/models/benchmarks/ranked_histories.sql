-- One row per run of ages at which a paper is ranked. These are its histories. For the benchmarks
-- that use totals they come again, with the paper's total standing for its count in the last year.
-- stored: no
-- after: cs_derived.benchmark_options
select false as uses_totals, paper_key, published, first_age, last_age, totals
from cs_derived.paper_histories
{% if db.uses("uses_totals") %}
union all
select
    true, paper_key, published, first_age,
    cast(least(last_age, last_year - published) as smallint), totals[1:last_year - published - first_age + 1]
from cs_derived.paper_histories
cross join cs_derived.calendar
where published + first_age <= last_year
union all
select
    true, paper_key, published,
    cast(last_year - published + 1 as smallint), cast(last_year - published + 1 as smallint), [citations]
from cs_derived.paper_totals
cross join cs_derived.calendar
{% endif %}
