-- One row per scholar and career age, up to the last year. Citations and h-index are NULL in a
-- year for which any paper's count is unknown, and so is the number of papers after their own export.
with years as (
    select
        spans.scholar_key,
        spans.first_year,
        spans.known_through,
        spans.exported_through,
        unnest(generate_series(spans.first_year, calendar.last_year)) as year
    from cs_derived.career_spans as spans
    cross join cs_derived.calendar
),

records as (
    select
        authored.scholar_key,
        career_totals(list(cast(histories.published + first_age - 1 as integer)), list(totals)) as years
    from cs_derived.paper_histories as histories
    join cs_derived.authored using (paper_key)
    where authored.in_record
    group by authored.scholar_key
),

cited as (
    select scholar_key, reached.year, reached.papers, reached.citations, reached.h_index
    from (select scholar_key, unnest(years) as reached from records) as record_years
),

written as (
    select scholar_key, published as year, papers from cs_derived.cohorts
),

totals as (
    select
        scholar_key,
        year,
        year - years.first_year + 1 as age,
        coalesce(year <= years.known_through, false) as is_covered,
        case
            when year <= coalesce(years.exported_through, year)
                then sum(coalesce(written.papers, 0)) over (partition by scholar_key order by year)
        end as papers,
        coalesce(cited.papers, 0) as known_papers,
        coalesce(cited.citations, 0) as citations,
        coalesce(cited.h_index, 0) as h_index
    from years
    left join written using (scholar_key, year)
    left join cited using (scholar_key, year)
)

select
    scholar_key,
    cast(year as integer) as year,
    cast(age as integer) as age,
    is_covered,
    cast(papers as integer) as papers,
    cast(case when known_papers = papers then citations end as bigint) as citations,
    cast(case when known_papers = papers then h_index end as integer) as h_index
from totals
