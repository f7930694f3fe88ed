-- name: exclusion
-- Part of sql/derived/citing_links.sql. The citing side's authors are listed, since a paper has few
-- references but may have 300,000 citations.
anti join (
    select cited_key, citing_key
    from cs_derived.keyed_references
    join cs_derived.paper_authors as citers on citers.paper_key = citing_key
    semi join cs_derived.paper_authors as authors
        on authors.paper_key = cited_key and authors.author = citers.author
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

select count(*), count(*) filter (where cited.paper_key is not null and citing.paper_key is not null)
from cs_derived.citing_links
left join authored as cited on cited.paper_key = cited_key
left join authored as citing on citing.paper_key = citing_key
where year is not null;

-- name: has_partial_lists
select count(*) > 0 from cs_base.authorship_rows where source_id not in ($whole_lists);

-- name: imported_otherwise
select benchmark from cs_base.imports where self_citations <> $choice order by benchmark;
