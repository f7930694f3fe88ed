-- One row per loaded table, which is a file or a sheet of a workbook: the ledger.
select
    names.source,  -- The name by which messages and data_problems call it.
    sources.layout,  -- What it was read as.
    sources.provider,  -- The citation database it came from, if known.
    sources.owner,  -- The scholar whose papers these are, for a per-author export.
    sources.row_count,  -- The rows read from it.
    -- The first year its counts cover, unless they cover each paper from the start.
    cast(nullif(coverage.first_year, 0) as integer) as covers_from,
    cast(case when coverage.through is not null then least(coverage.through, calendar.last_year) end as integer)
        as covers_through,  -- The last ranked year that its counts cover.
    sources.path,  -- Where the file was when it was loaded.
    sources.sha256,  -- The checksum of the file.
    sources.loaded_at  -- When it was loaded, in UTC.
from cs_base.sources
join cs_derived.source_names as names using (source_id)
left join cs_derived.source_coverage as coverage using (source_id)
cross join cs_derived.calendar
