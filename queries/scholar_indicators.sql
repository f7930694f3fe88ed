-- Scholars ranked by further indicators, such as the g-index. It needs `citesql indicator add`.
--
-- Shows each member at their current career age, best first. With --age, all at that age. With
-- --scholar, that one career age by age, even an outsider's.
--
-- $benchmark text = all: The peer group.
-- $indicator text: Only this indicator.
-- $scholar text: One scholar's id or name.
-- $age integer: One career age.
with chosen as (
    select indicator, scholar_id, name, age, value, percentile, peers, year, is_member, benchmark
    from v1.scholar_indicators
    join (select scholar_id, name from v1.scholars) as scholars using (scholar_id)
    where
        benchmark = $benchmark
        and ($indicator is null or indicator = $indicator)
        and ($scholar is null or scholar_id = $scholar)
        and (is_member or $scholar is not null)
        and ($age is null or age = $age)
        and ($age is not null or $scholar is not null or year = (select last_year from cs_derived.calendar))
    union all by name
    select error('That indicator was not added; `citesql indicator list` shows which were.') as age
    where $indicator is not null and not exists (select 1 from cs_base.indicators where indicator = $indicator)
)

select * from chosen
order by indicator, case when $scholar is not null then age end, percentile desc, value desc, scholar_id
