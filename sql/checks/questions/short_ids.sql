-- A `pubid` that starts in different years in two tables that are not one table split by year.
with entries as (
    select source_id, paper_id, list_min(years) as first_year, list_max(years) as last_year
    from cs_base.histories
    join cs_derived.paper_sources using (source_id)
    where provider = 'Google Scholar' and not is_export and reading is not null
),

spans as (
    select source_id, min(first_year) as starts, max(last_year) as ends from entries group by source_id
),

continued as (
    select distinct spans.source_id
    from spans
    join spans as sequels
        on sequels.starts between spans.ends and spans.ends + 1 and sequels.ends > spans.ends
),

placed as (
    select entries.*, spans.starts, spans.ends, continued.source_id is not null as is_continued
    from entries
    join spans using (source_id)
    left join continued using (source_id)
)

select
    later.source_id,
    concat(
        'shares the pubid ', paper_id, ' with ', names.source, ', but a pubid is unique only within ',
        'a Google Scholar profile. If they are two papers, put each profile''s id before its pubids. ',
        'If they are one, load with --columns paper_id=pubid.'
    ) as question
from placed as earlier
join placed as later using (paper_id)
join cs_derived.source_names as names on names.source_id = earlier.source_id
where
    later.first_year > earlier.first_year
    and not (earlier.is_continued and later.starts >= earlier.ends)
