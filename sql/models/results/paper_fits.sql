-- One row per paper once `citesql fit` has run: the citation model's parameters.
-- after: cs_derived.paper_histories, cs_derived.kept_papers
select
    cast(null as bigint) as paper_key,
    cast(null as integer) as age,
    cast(null as integer) as citations,
    cast(null as double) as fitness,
    cast(null as double) as immediacy,
    cast(null as double) as longevity,
    cast(null as double) as ultimate_impact,
    cast(null as double) as impact_time,
    cast(null as double) as ultimate_low,
    cast(null as double) as ultimate_high,
    cast(null as varchar) as status
where false
