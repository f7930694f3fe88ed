-- name: counted_papers
select count(distinct paper_key), min(paper_id)
from cs_derived.history_copies
join cs_derived.kept_papers using (paper_key);

-- name: links
-- The references that count, and those of them with authors known at both ends.
with authored as (
    select distinct paper_key from cs_derived.paper_authors
)

select count(*), count(*) filter (where cited.paper_key is not null and citing.paper_key is not null)
from cs_derived.citing_links
left join authored as cited on cited.paper_key = cited_key
left join authored as citing on citing.paper_key = citing_key
where year is not null;

-- name: has_partial_lists
select count(*) > 0
from cs_base.authorship_rows
where source_id not in (select source_id from cs_derived.whole_author_lists);

-- name: imported_otherwise
select benchmark from cs_base.imports where self_citations <> $choice order by benchmark;
