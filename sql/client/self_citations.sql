-- name: exclusion
-- Part of sql/derived/citing_links.sql.
anti join (
    select cited_key, citing_key
    from cs_derived.keyed_references
    join cs_derived.paper_authors as authors on authors.paper_key = cited_key
    semi join cs_derived.paper_authors as citers
        on citers.paper_key = citing_key and citers.author = authors.author
) as own
    on own.cited_key = refs.cited_key and own.citing_key = refs.citing_key

-- name: counted_papers
select count(distinct paper_key), min(paper_id)
from cs_derived.history_copies
join cs_derived.paper_keys using (paper_key);

-- name: links
-- The references that count, and those of them with authors known at both ends.
with authored as (
    select distinct paper_key from cs_derived.paper_authors
)

select
    count(*),
    count(*) filter (where cited_key in (from authored) and citing_key in (from authored))
from cs_derived.citing_links
where year is not null;

-- name: has_partial_lists
select count(*) > 0 from cs_base.authorship_rows where source_id not in ($whole_lists);

-- name: imported_otherwise
select benchmark from cs_base.imports where self_citations <> $choice order by benchmark;
