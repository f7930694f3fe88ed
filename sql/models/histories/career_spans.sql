-- One row per scholar with a paper in their record. Past `known_through` they may have papers that
-- the data lacks: nothing is known of any paper of theirs, or their own export has ended.
with records as (
    select
        authored.scholar_key,
        min(authored.published) as first_paper,
        max(histories.published + histories.last_age - 1) as known_through
    from cs_derived.authored
    left join cs_derived.paper_histories as histories using (paper_key)
    where authored.in_record
    group by authored.scholar_key
),

exports as (
    select names.scholar_key, max(coverage.through) as through
    from cs_base.sources
    join cs_derived.source_coverage as coverage using (source_id)
    join cs_derived.scholar_id_lookup as names on names.name = sources.owner
    group by names.scholar_key
)

select
    scholar_key,
    cast(coalesce(scholars.career_start, records.first_paper) as integer) as first_year,
    exports.through as exported_through,
    case when exports.through < records.known_through then exports.through else records.known_through end
        as known_through
from records
left join exports using (scholar_key)
join cs_derived.scholars_with_standard_columns as scholars using (scholar_key)
