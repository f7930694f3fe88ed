-- One row per citing and cited paper, however often the reference is repeated. The citing paper
-- may be unknown if the reference has a year of its own. A paper citing itself is left out,
-- and by a setting so is one citing another that shares an author.
-- after: cs_derived.paper_authors, cs_derived.history_copies, cs_base.settings
select
    cited.paper_key as cited_key,
    citing.paper_key as citing_key,
    case when citing.paper_key is null then doi_or_id(refs.citing_id) end as unknown_citing_id,
    coalesce(min(refs.year), min(citing.year)) as year,
    min(refs.year) <> max(refs.year) as years_differ,
    min(refs.source_id) as source_id
from cs_base.reference_rows as refs
join cs_derived.paper_names as cited on cited.name = refs.cited_id
left join cs_derived.paper_names as citing on citing.name = refs.citing_id
/* without self citations */
where citing.paper_key is distinct from cited.paper_key
group by
    cited.paper_key,
    citing.paper_key,
    case when citing.paper_key is null then doi_or_id(refs.citing_id) end
