-- One row per source, year and publication year, with the papers that have a row for that year.
-- All references together are source 0.
select source_id, year, published, count(*) as papers, cast(sum(citations) as bigint) as citations
from (
    select source_id, copies.published, unnest(years) + year_offset as year, unnest(counts) as citations
    from cs_base.histories
    join cs_derived.history_copies as copies using (source_id, line)
    union all
    select 0, papers.year, links.year, links.citations
    from cs_derived.reference_counts as links
    join cs_derived.kept_papers as papers on papers.paper_key = links.cited_key
    where links.year is not null
) as entries
group by source_id, year, published
