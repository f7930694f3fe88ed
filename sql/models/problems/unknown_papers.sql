-- One row per paper with years whose citations are unknown, and how to get them.
-- stored: no
with known as (
    select paper_key, sum(last_age - first_age + 1) as ages, min(first_age) as first_age
    from cs_derived.paper_histories
    semi join cs_derived.incomplete_papers using (paper_key)
    group by paper_key
),

-- A list of totals is one problem, and not one for each of its papers.
listed as (
    select paper_key from cs_derived.stated_totals semi join cs_derived.totals_files using (source_id)
),

lacking as (
    select
        papers.source_id,
        papers.paper_id,
        silent.paper_key is not null as is_silent,
        paper_key in (select paper_key from cs_derived.unbalanced_totals where is_set_aside) as is_unbalanced,
        coalesce(known.ages, 0) as known_ages,
        calendar.last_year - papers.year + 1 as ages,
        known.first_age = 1 or papers.year > coverage.through as stops_early
    from cs_derived.incomplete_papers as papers
    anti join (select paper_key from cs_derived.totals_only semi join listed using (paper_key)) as totals
        using (paper_key)
    left join known using (paper_key)
    left join cs_derived.silent_papers as silent using (paper_key)
    left join cs_derived.source_coverage as coverage using (source_id)
    cross join cs_derived.calendar
    where coalesce(known.ages, 0) < calendar.last_year - papers.year + 1
)

select
    source_id,
    paper_id,
    known_ages,
    ages,
    case
        when is_unbalanced then 'load counts that add up to its stated total'
        when is_silent
            then 'a whole batch of papers has no counts: load them or, if they are truly uncited, add --absent uncited'
        when stops_early
            then 'its source stops before the last year: load a newer export, or set an earlier --last-year'
        when provider = 'Scopus' then 'export the Citation overview again from an earlier start year'
        when provider = 'Web of Science' then 'export the Citation Report again for all years'
        when provider = 'OpenAlex' then '`citesql fetch openalex --early-years` gets the years before 2012'
        when provider = 'Google Scholar' then 'fill each publication with scholarly.fill(publication), and save again'
        else 'load counts or references for the missing years or, if nothing was cited in them, add --absent uncited'
    end as cure
from lacking
join cs_derived.paper_sources using (source_id)
