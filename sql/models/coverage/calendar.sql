-- One row: the year the data was exported in, which is partial, and the last year that is ranked.
with totals as (
    select year, sum(citations) as citations, sum(papers) as papers
    from cs_derived.yearly_totals
    where
        citations > 0
        and not is_stray
        and year <= year(current_date)
        and year <= (
            select max(coalesce(spans.export_year, greatest(spans.ends, spans.last_reached)))
            from cs_derived.source_spans as spans
        )
    group by year
),

-- The data reaches a year that has a tenth of the citations and cited papers of the previous year with
-- any. It must also have a hundredth of the most citations in the three such years before, so that a
-- few misdated citations in successive years do not pass.
years as (
    select
        year,
        citations * 10 >= coalesce(lag(citations) over (order by year), 0)
        and papers * 10 >= coalesce(lag(papers) over (order by year), 0)
        and citations * 100 >= max(citations) over (order by year rows 3 preceding) as is_reached
    from totals
),

-- The export year that the files state. A Web of Science report's year is left out: it is only
-- inferred, and the report may be from January, when much of the year before is not indexed yet. A
-- snapshot's references reach no further than its newest citing work.
dated as (
    select max(case
        when layout = 'OpenAlex references' and export_year > refs.ends then refs.ends + 1
        else export_year
    end) as year
    from cs_base.sources
    cross join (select max(ends) as ends from cs_derived.source_spans where source_id = 0) as refs
    where provider <> 'Web of Science' or exported_on is not null
),

uncited as (
    select case when count(*) > 0 then least(
        greatest(max(published), (select max(ends) - 1 from cs_derived.source_spans where is_export)),
        year(current_date)
    ) end as year
    from cs_derived.history_copies
    where published is not null
),

exported as (
    select
        coalesce(
            greatest((select max(year) from years where is_reached), dated.year),
            -- Totals with no date are no older than their newest cited paper.
            (select case when count(*) > 0 then least(max(newest_cited), year(current_date)) end from cs_derived.totals_files),
            uncited.year
        ) as export_year,
        (select cast(value as integer) from cs_base.settings where name = 'last_year') as stated
    from dated
    cross join uncited
)

select
    cast(export_year as integer) as export_year,
    cast(coalesce(stated, export_year - 1) as integer) as last_year,
    stated is not null as is_stated
from exported
