-- One row per benchmark and scholar or paper once `citesql forecast` has run: its standing in the
-- last year. `level` is the percentile, and `change` its change over two years.
-- It follows the ranking's own tables, since the public views also change with a name or a title.
-- after: cs_derived.stored_scholar_ranks, cs_derived.future_scores, cs_derived.benchmark_careers, cs_derived.kept_papers, cs_derived.kept_scholars
select
    cast(null as varchar) as benchmark,
    cast(null as varchar) as indicator,
    cast(null as varchar) as subject_id,
    cast(null as boolean) as is_member,
    cast(null as integer) as year,
    cast(null as integer) as age,
    cast(null as double) as level,
    cast(null as double) as change,
    cast(null as varchar) as model,
    cast(null as tinyint) as band,
    cast(null as tinyint) as tier
where false
