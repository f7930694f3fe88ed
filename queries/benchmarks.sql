-- The benchmarks, with their sizes and conditions.
select benchmark, scholars, papers, scholars_condition, papers_condition, is_built_in
from v1.benchmarks
order by benchmark
