-- One row per scholar whose export looks cut: they own it, or are an author of all its papers.
with authors as (
    select cut.source_id, ranked.scholar_id, count(distinct authorships.line) as papers
    from cs_derived.cut_exports as cut
    join cs_base.authorship_rows as authorships using (source_id)
    join cs_derived.ranked_authors as ranked on ranked.author_id = authorships.scholar_id
    where cut.scholar_id is null and ranked.scholar_id is not null
    group by cut.source_id, ranked.scholar_id
),

throughout as (
    select source_id, scholar_id
    from authors
    join cs_base.sources using (source_id)
    where authors.papers = sources.row_count
)

select
    coalesce(cut.scholar_id, throughout.scholar_id) as scholar_id,
    max(cut.shortfall) as shortfall
from cs_derived.cut_exports as cut
left join throughout using (source_id)
where coalesce(cut.scholar_id, throughout.scholar_id) is not null
group by coalesce(cut.scholar_id, throughout.scholar_id)
