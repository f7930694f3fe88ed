-- One row per cited paper, year and provider of references. The year is NULL for undated ones.
-- joins: as written
select
    cited_key,
    links.year,
    cast(count(*) as integer) as citations,
    cast(sum(repeats) as bigint) as repeats,
    min(source_id) as source_id,
    bool_or(years_differ) as years_differ
from cs_derived.citing_links as links
join cs_derived.paper_sources as sources using (source_id)
group by cited_key, links.year, sources.provider
