-- One row per source of citations, with the years it spans. `reach` is the year in which it seems
-- to have been made. For a table that was split by year, that is the end of its last part.
with years as (
    select
        *,
        citations * 10 >= coalesce(lag(citations) over in_order, 0) as is_reached
    from cs_derived.yearly_totals
    where not is_stray
    window in_order as (partition by source_id order by year)
),

totals as (
    select
        source_id,
        min(year) as starts,
        max(year) as ends,
        max(case when is_reached and citations > 0 then year end) as last_reached,
        min(oldest_paper) as oldest_paper,
        arg_min(starts_suddenly, year) as starts_suddenly,
        arg_max(stops_suddenly, year) as stops_suddenly
    from years
    group by source_id
),

-- A snapshot's old partitions hold the works that have not changed since, so they take the years of its
-- newest partition.
declared as (
    select
        source_id,
        is_export,
        first_year,
        case when is_part then max(last_year) over (partition by layout) else last_year end as last_year,
        case when is_part then max(export_year) over (partition by layout) else export_year end as export_year
    from (select *, layout = 'OpenAlex snapshot' as is_part from cs_base.sources) as sources
    where last_year is not null
),

spans as (
    select
        source_id,
        coalesce(declared.is_export, false) as is_export,
        declared.last_year is not null as states_its_years,
        declared.export_year,
        case when declared.last_year is null then totals.starts else coalesce(declared.first_year, 0) end as starts,
        coalesce(declared.last_year, totals.ends) as ends,
        totals.last_reached,
        totals.oldest_paper,
        totals.starts_suddenly,
        totals.stops_suddenly
    from totals
    full join declared using (source_id)
),

tables as (
    select * from spans where not is_export and source_id <> 0
),

sharing as (
    select distinct earlier.source_id, later.source_id as sequel_id
    from (select * from cs_derived.history_copies semi join tables using (source_id) where not is_only_copy) as earlier
    join (select * from cs_derived.history_copies where not is_only_copy) as later using (paper_key)
),

-- A later table continues an earlier one if they share a paper, or if it starts more than two years
-- after its oldest paper was published.
continued as (
    select
        tables.source_id,
        max(sequels.ends) as ends,
        arg_max(sequels.stops_suddenly, (sequels.ends, sequels.stops_suddenly)) as stops_suddenly
    from tables
    join tables as sequels
        on sequels.starts >= tables.ends
        and sequels.ends > tables.ends
    left join sharing on sharing.source_id = tables.source_id and sharing.sequel_id = sequels.source_id
    group by tables.source_id
    having bool_or(sharing.sequel_id is not null or sequels.oldest_paper < sequels.starts - 2)
),

sequel_tables as (
    select later.source_id
    from tables as later
    join tables as earlier on earlier.starts < later.starts
    left join sharing on sharing.source_id = earlier.source_id and sharing.sequel_id = later.source_id
    where earlier.ends <= later.starts or sharing.sequel_id is not null
)

select
    source_id,
    spans.is_export,
    spans.states_its_years,
    spans.export_year,
    spans.starts,
    spans.ends,
    spans.last_reached,
    spans.starts_suddenly,
    source_id in (select source_id from sequel_tables) as is_sequel,
    coalesce(continued.stops_suddenly, spans.stops_suddenly) as stops_suddenly,
    coalesce(spans.export_year, continued.ends, spans.ends) as reach
from spans
left join continued using (source_id)
