-- One row per stretch of years that the tables of counts, or the references, skip before they start
-- again suddenly: a file or a column is missing, so those years are unknown.
with years as (
    select
        source_id = 0 as are_references,
        year,
        bool_or(starts_suddenly) as starts_suddenly,
        bool_or(stops_suddenly) as stopped_suddenly
    from cs_derived.yearly_totals
    where not is_stray and source_id not in (select source_id from cs_base.sources where is_export)
    group by source_id = 0, year
),

gaps as (
    select
        are_references,
        lag(year) over in_order + 1 as first_year,
        year - 1 as last_year,
        starts_suddenly,
        lag(stopped_suddenly) over in_order as stopped_suddenly
    from years
    window in_order as (partition by are_references order by year)
)

select distinct first_year, last_year
from gaps
where
    starts_suddenly
    and first_year <= last_year
    and not exists (
        select 1
        from cs_derived.source_spans as spans
        where spans.states_its_years and not spans.is_export and spans.starts = gaps.last_year + 1
    )
    -- References come in bunches, and a corpus has none in a year in which it has no papers.
    and (not are_references or (stopped_suddenly and last_year in (select year from cs_derived.kept_papers)))
