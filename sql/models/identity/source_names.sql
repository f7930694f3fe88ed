-- One row per source, with the name that messages call it by: its file's, or the whole path
-- where two files share a name.
with files as (
    select source_id, path, sheet, regexp_extract(path, '[^/\\]*$') as file_name
    from cs_base.sources
)

select
    source_id,
    concat(
        case when min(path) over namesakes = max(path) over namesakes then file_name else path end,
        ', sheet ' || sheet
    ) as source
from files
window namesakes as (partition by file_name)
