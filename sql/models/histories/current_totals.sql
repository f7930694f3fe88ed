-- One row per scholar with a paper of which only a total is known: their citations and h-index on
-- the day of export. These are shown, but not ranked, since the peers' at that age are unknown.
with papers as (
    select
        scholar_key,
        totals.citations,
        row_number() over (partition by scholar_key order by totals.citations desc) as place
    from cs_derived.authored
    left join cs_derived.exported_totals as totals using (paper_key)
    cross join cs_derived.calendar
    where
        in_record
        and authored.published <= last_year
        and scholar_key in (select scholar_key from cs_derived.authored semi join cs_derived.totals_only using (paper_key))
)

select
    scholar_key,
    cast(sum(citations) as bigint) as citations,
    cast(count(case when citations >= place then 1 end) as integer) as h_index
from papers
group by scholar_key
having count(citations) = count(*)
