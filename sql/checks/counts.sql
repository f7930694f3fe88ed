-- Two rows that give one paper different counts for one year.
with entries as (
    select
        source_id,
        copies.paper_key,
        unnest(years) + year_offset as year,
        unnest(counts) as citations,
        unnest(coalesce(lines, range(line, line + len(years)))) as line
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    join cs_derived.paper_sources as sources using (source_id)
    where not copies.is_only_copy and not sources.is_export
),

disputed as (
    select paper_key, year from entries group by paper_key, year having min(citations) <> max(citations)
)

select
    concat('paper ', papers.paper_id, ' in ', entries.year) as subject,
    'citations' as name,
    entries.source_id,
    entries.line,
    cast(entries.citations as varchar) as value
from entries
semi join disputed using (paper_key, year)
join cs_derived.kept_papers as papers using (paper_key)
