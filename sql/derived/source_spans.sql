-- One row per source of citations, with the years it spans. `reach` goes beyond `ends` when a
-- table was split by year, so that another file carries its papers on.
with totals as (
    select
        source_id,
        min(year) as starts,
        max(year) as ends,
        min(oldest_paper) as oldest_paper,
        arg_min(is_busy, year) as starts_busy,
        arg_max(is_busy, year) as ends_busy
    from cs_derived.yearly_totals
    group by source_id
),

spans as (
    select
        source_id,
        sources.first_year is not null as has_year_columns,
        coalesce(sources.first_year, totals.starts) as starts,
        coalesce(sources.last_year, totals.ends) as ends,
        totals.oldest_paper,
        totals.starts_busy,
        totals.ends_busy
    from totals
    full join (select * from cs_base.sources where first_year is not null) as sources
        using (source_id)
)

select
    spans.source_id,
    spans.has_year_columns,
    spans.starts,
    spans.ends,
    spans.starts_busy,
    coalesce(arg_max(sequels.ends_busy, sequels.ends), spans.ends_busy) as ends_busy,
    coalesce(max(sequels.ends), spans.ends) as reach
from spans
left join spans as sequels
    on spans.source_id <> 0
    and sequels.source_id <> 0
    and sequels.starts >= spans.ends
    and sequels.ends > spans.ends
    and sequels.oldest_paper < greatest(spans.ends + 1, sequels.starts - 2)
group by
    spans.source_id,
    spans.has_year_columns,
    spans.starts,
    spans.ends,
    spans.starts_busy,
    spans.ends_busy
