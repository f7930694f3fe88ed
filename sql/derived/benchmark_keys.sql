-- One row per benchmark, with the integer that stands for it in the other derived tables.
select
    cast(row_number() over (order by benchmark) as integer) as benchmark_key,
    benchmark,
    scholars_condition,
    papers_condition,
    is_built_in
from cs_derived.benchmark_definitions
