-- The largest g such that a scholar's g most cited papers have g squared citations together.
with indices as (
    select scholar_key, year, g_index(list(citations)) as g
    from cs_derived.record_citations
    group by scholar_key, year
)

select scholar_key, year, cast(coalesce(g, 0) as double) as value
from cs_derived.careers
left join indices using (scholar_key, year)
where citations is not null
