-- One row per scholar with a paper in their record. Past `known_through` nothing is known of any
-- paper of theirs, so they may have papers that the data lacks.
with records as (
    select
        authored.scholar_key,
        min(authored.published) as first_paper,
        max(histories.published + histories.last_age - 1) as known_through
    from cs_derived.authored
    left join cs_derived.paper_histories as histories using (paper_key)
    where authored.in_record
    group by authored.scholar_key
)

select
    scholar_key,
    cast(coalesce(scholars.career_start, records.first_paper) as integer) as first_year,
    records.known_through
from records
join cs_derived.scholar_details as scholars using (scholar_key)
