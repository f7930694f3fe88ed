-- One row per scholar whom totals would give a score, and p5 would not: the count of some paper of
-- theirs is unknown at the age at which p5 would score it now, but every total is known.
with lacking as (
    select paper_key
    from cs_derived.incomplete_papers
    anti join (
        select paper_key
        from cs_derived.paper_histories
        semi join cs_derived.incomplete_papers using (paper_key)
        cross join cs_derived.calendar
        where least(last_year - published + 1, 5) between first_age and last_age
    ) as known using (paper_key)
)

select scholar_key
from cs_derived.authored
cross join cs_derived.calendar
left join cs_derived.paper_totals as totals using (paper_key)
where
    in_record
    and authored.published <= last_year
    and scholar_key in (
        select scholar_key from cs_derived.authored semi join lacking using (paper_key) where in_record
    )
    -- A constant lets the planner skip all this where every history is whole.
    and {{ "true" if db.has_rows("cs_derived.incomplete_papers") else "false" }}
group by scholar_key
having count(totals.citations) = count(*)
