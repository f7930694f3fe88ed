-- stored: no
select * from cs_derived.benchmark_options
