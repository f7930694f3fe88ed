-- The number of a scholar's papers with at least 10 citations.
with counted as (
    select scholar_key, year, count(*) as i10
    from cs_derived.record_citations
    where citations >= 10
    group by scholar_key, year
)

select scholar_key, year, cast(coalesce(i10, 0) as double) as value
from cs_derived.careers
left join counted using (scholar_key, year)
where citations is not null
