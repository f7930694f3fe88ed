-- name: providers
-- Files that release 0.2.0 read were accepted then, and raise no question by themselves.
select count(distinct provider) > 1 and count(reading) > 0
from cs_base.sources
where provider is not null;

-- name: people
-- One row per benchmark and way in which its members were counted: the databases that their own
-- files come from, and those of them that alone give nine tenths of their citations.
with counts as (
    select
        scholars.scholar_key,
        papers.paper_key,
        sources.provider,
        max(coalesce(greatest(listed.stated_citations, histories.total), 0)) as citations
    from cs_base.authorship_rows as authorships
    join cs_base.sources using (source_id)
    join cs_base.paper_rows as listed using (source_id, paper_id)
    left join cs_base.histories using (source_id, paper_id)
    join cs_derived.paper_id_lookup as papers on papers.name = authorships.paper_id
    join cs_derived.scholar_id_lookup as scholars on scholars.name = authorships.scholar_id
    where sources.provider is not null and scholars.scholar_key is not null and papers.paper_key is not null
    group by scholars.scholar_key, papers.paper_key, sources.provider
),

best as (
    select scholar_key, sum(citations) as citations
    from (select scholar_key, max(citations) as citations from counts group by scholar_key, paper_key) as papers
    group by scholar_key
),

by_provider as (
    select scholar_key, provider, 10 * sum(counts.citations) >= 9 * max(best.citations) as is_enough
    from counts
    join best using (scholar_key)
    group by scholar_key, provider
),

people as (
    select
        scholar_key,
        list(provider order by provider) as providers,
        coalesce(list(provider order by provider) filter (where is_enough), []) as enough
    from by_provider
    group by scholar_key
)

select benchmark, providers, enough, count(*) as scholars, min(scholar_id) as example
from people
join cs_derived.kept_scholars using (scholar_key)
join cs_derived.benchmark_scholars using (scholar_key)
join cs_derived.benchmark_keys using (benchmark_key)
group by benchmark, providers, enough
order by scholars desc, example;

-- name: has_dated_totals
select count(*) > 0 from cs_base.sources where exported_on is not null;

-- name: moments
-- One row per file that is the newest for most of its papers, with the first and last day on which
-- it may have been exported, and whether most of those papers have nothing but a total.
with dated as (
    select
        source_id,
        coalesce(exported_on, make_date(export_year, 1, 1)) as earliest,
        coalesce(exported_on, make_date(export_year, 12, 31)) as latest
    from cs_base.sources
    where export_year is not null and layout <> 'OpenAlex snapshot'
),

totals as (
    select
        dated.*,
        papers.paper_key,
        dated.latest = max(dated.latest) over (partition by papers.paper_key) as is_newest
    from cs_base.paper_rows as listed
    join dated using (source_id)
    join cs_derived.paper_id_lookup as papers on papers.name = listed.paper_id
    where listed.stated_citations is not null and papers.paper_key is not null
)

select
    names.source,
    earliest,
    latest,
    2 * count(counted.paper_key) < count(*) as is_totals_only
from totals
join cs_derived.source_names as names using (source_id)
left join (select distinct paper_key from cs_derived.history_copies) as counted using (paper_key)
group by names.source, earliest, latest
having 2 * count_if(is_newest) > count(*)
order by names.source;
