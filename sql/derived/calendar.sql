-- One row: the year the data was exported in, which is partial, and the last year that is ranked.
with totals as (
    select year, sum(citations) as citations
    from cs_derived.yearly_totals
    where citations > 0 and year <= year(current_date)
    group by year
),

-- Years without citations are passed over, and the hundredth keeps a trickle of misdated
-- citations from vouching for each other.
years as (
    select
        year,
        citations * 10 >= coalesce(lag(citations) over (order by year), 0)
        and citations * 100 >= max(citations) over (order by year rows 3 preceding) as is_reached
    from totals
),

exported as (
    select
        coalesce(
            (select max(year) from years where is_reached),
            (
                select least(max(published), year(current_date))
                from cs_derived.history_copies
                having count(published) > 0
            )
        ) as export_year,
        (select cast(value as integer) from cs_base.settings where name = 'last_year') as stated
)

select
    cast(export_year as integer) as export_year,
    cast(coalesce(stated, export_year - 1) as integer) as last_year,
    stated is not null as is_stated
from exported
