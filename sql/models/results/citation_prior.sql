-- One row once `citesql fit` has run: m, then the fields of udfs.likelihood.Prior in their order.
-- after: cs_derived.paper_histories
select
    cast(null as double) as m,
    cast(null as double) as fitness_shape,
    cast(null as double) as fitness_rate,
    cast(null as double) as immediacy_mean,
    cast(null as double) as immediacy_sd,
    cast(null as double) as log_longevity_mean,
    cast(null as double) as log_longevity_sd,
    cast(null as double) as correlation,
    cast(null as double) as overdispersion
where false
