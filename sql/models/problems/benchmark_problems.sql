-- One row per benchmark whose papers' citations come from more than one database.
with counted_by as (
    select paper_key, source_id from cs_derived.history_copies
    union all
    select papers.paper_key, listed.source_id
    from cs_base.paper_rows as listed
    join cs_derived.paper_sources as sources using (source_id)
    join cs_derived.paper_id_lookup as papers on papers.name = listed.paper_id
    where sources.is_export and sources.last_year is null and listed.stated_citations is not null
    union all
    select cited_key, source_id
    from cs_derived.reference_counts as links
    anti join cs_derived.history_copies as copies on copies.paper_key = links.cited_key
),

providers as (
    select distinct benchmark_key, sources.provider
    from counted_by
    join cs_derived.paper_sources as sources using (source_id)
    join cs_derived.benchmark_papers using (paper_key)
    where sources.provider is not null
)

select
    benchmark_key,
    benchmark,
    'mixed citation databases' as kind,
    concat(
        'its counts come from ', string_agg(provider, ' and ' order by provider),
        ', which count the same paper differently'
    ) as action,
    'for a fair ranking, take everyone''s records from one database' as cure
from providers
join cs_derived.benchmark_keys using (benchmark_key)
group by benchmark_key, benchmark
having count(*) > 1
