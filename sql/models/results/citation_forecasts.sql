-- One row per paper and year ahead once `citesql forecast` has run.
-- after: cs_results.paper_fits, cs_results.citation_prior, cs_derived.paper_histories, cs_derived.kept_papers, cs_derived.calendar
select
    cast(null as bigint) as paper_key,
    cast(null as integer) as year,
    cast(null as integer) as age,
    cast(null as bigint) as citations,
    cast(null as bigint) as low,
    cast(null as bigint) as high,
    cast(null as varchar) as model,
    cast(null as boolean) as is_calibrated
where false
