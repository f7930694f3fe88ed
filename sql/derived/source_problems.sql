-- One row per problem with a file's rows that no one paper or scholar has.
with undated as (
    select links.source_id, coalesce(citing.paper_id, links.unknown_citing_id) as citing_id, count(*) as links
    from cs_derived.citing_links as links
    left join cs_derived.paper_keys as citing on citing.paper_key = links.citing_key
    where links.year is null
    group by links.source_id, coalesce(citing.paper_id, links.unknown_citing_id)
)

select source_id, kind, subject, action
from cs_base.notes
union all
select
    source_id,
    'unknown paper',
    alias,
    'in no papers table: its citations and authors are left out, and so are its undated references'
from cs_derived.paper_aliases
where paper_id is null and alias not in (
    select unknown_citing_id from cs_derived.citing_links where unknown_citing_id is not null
)
union all
select source_id, 'undated references', citing_id, concat(
    links, ' left out: the citing paper is unknown or has no year, and the references have none'
)
from undated
union all
select source_id, 'id spelled differently', alias, concat('read as the paper ', paper_id)
from cs_derived.paper_aliases
where paper_id is not null
union all
select names.source_id, 'id spelled differently', names.name, concat('read as the scholar ', scholar_id)
from cs_derived.scholar_names as names
join cs_derived.scholar_keys using (scholar_key)
where names.name <> scholar_id
union all
select source_id, 'author not ranked', name, 'in no scholars table; --all-authors ranks every author'
from cs_derived.scholar_names
where scholar_key is null
union all
select min(source_id), 'paper cites itself', cited_id, 'the reference is not counted'
from cs_base.reference_rows
where citing_id = cited_id
group by cited_id
union all
select null, 'missing years', concat_ws(' to ', first_year, nullif(last_year, first_year)), 
    'no table has counts for them, so older papers have no values from then on'
from cs_derived.missing_years
