-- One row per benchmark, scholar and year ahead that the simulation of careers reaches. Where it is
-- not `is_chosen`, the quantiles have been moved to agree with the Markov model's interval.
-- after: cs_results.forecast_starts
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as subject_id,
    cast(null as integer) as horizon,
    cast(null as boolean) as is_chosen,
    cast(null as double) as percentile,
    cast(null as double) as low,
    cast(null as double) as high,
    cast(null as float[]) as quantiles,
    cast(null as double) as percentile_if_stopped,
    cast(null as double) as percentile_if_steady,
    cast(null as integer) as precedents,
    cast(null as bigint) as citations,
    cast(null as bigint) as citations_low,
    cast(null as bigint) as citations_high,
    cast(null as integer) as h_index,
    cast(null as integer) as h_index_low,
    cast(null as integer) as h_index_high
where false
