-- One row per loaded reference to a known paper from another, which may be unknown.
-- A row with both `has_one_list` and `is_only_spelling` cannot be a duplicate of another.
-- stored: no
with listed as (
    select
        lists.source_id,
        citing.citing_key,
        citing.year as citing_year,
        citing.has_one_list,
        lists.year,
        unnest(lists.cited) as cited
    from cs_base.reference_lists as lists
    join cs_derived.citing_codes as citing
        on citing.source_id = lists.source_id and citing.code = lists.citing
)

select
    listed.source_id,
    codes.paper_key as cited_key,
    listed.citing_key,
    listed.citing_year,
    listed.year,
    listed.has_one_list,
    codes.is_only_spelling
from listed
join cs_derived.cited_codes as codes
    on codes.source_id = listed.source_id and codes.code = listed.cited
where codes.paper_key <> listed.citing_key
