-- Two rows that give one reference different years.
select
    concat('the reference from ', coalesce(links.unknown_citing_id, citing.paper_id), ' to ', cited.paper_id) as subject,
    'year' as name,
    refs.source_id,
    refs.line,
    cast(refs.year as varchar) as value
from cs_base.reference_rows as refs
join cs_derived.paper_names as cited_names on cited_names.name = refs.cited_id
left join cs_derived.paper_names as citing_names on citing_names.name = refs.citing_id
join cs_derived.citing_links as links
    on links.cited_key = cited_names.paper_key
    and links.citing_key is not distinct from citing_names.paper_key
    and (links.citing_key is not null or links.unknown_citing_id = doi_or_id(refs.citing_id))
join cs_derived.paper_keys as cited on cited.paper_key = links.cited_key
left join cs_derived.paper_keys as citing on citing.paper_key = links.citing_key
where links.years_differ and refs.year is not null
