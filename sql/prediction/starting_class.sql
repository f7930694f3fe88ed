-- One row: the members who began in $first_year. Without it, the year with the most of them among
-- those that leave $years of career, or else the earliest.
select year as first_year, list(scholar_id order by scholar_id) as scholars
from v1.scholar_percentiles
where benchmark = $benchmark and age = 1 and ($first_year is null or year = $first_year)
group by year
order by
    case when year + $years - 1 <= (select last_year from v1.corpus) then count(*) end desc nulls last,
    year
limit 1
