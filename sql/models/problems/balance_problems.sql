-- One row per place where what a file states is not what was counted, or rows go uncounted.
with uncounted_references as (
    select min(links.source_id) as source_id, cited_key as paper_key, sum(citations) as links
    from cs_derived.reference_counts as links
    semi join cs_derived.history_copies as copies on copies.paper_key = links.cited_key
    group by cited_key
),

twice_dated as (
    select min(source_id) as source_id, cited_key as paper_key
    from cs_derived.reference_counts
    where years_differ
    group by cited_key
),

of_papers as (
    select
        source_id,
        paper_key,
        'total does not match its years' as kind,
        concat(
            'it states ', stated_citations, ' citations, but its years add up to ', counted,
            case when is_set_aside then ', so those counts are not used' else '; the years are used' end
        ) as action,
        case
            when is_export then 'export it again'
            else 'load its missing counts, or correct or delete the total'
        end as cure
    from cs_derived.unbalanced_totals
    union all
    select
        source_id, paper_key, 'references not used',
        concat(links, ' cite it, but it has yearly counts, which are used instead'), null
    from uncounted_references
    union all
    select source_id, paper_key, 'reference with two years', 'a reference to it counts once, in the earlier year', null
    from twice_dated
)

select of_papers.source_id, kind, paper_id as subject, action, cure, paper_id
from of_papers
join cs_derived.kept_papers using (paper_key)
union all
select
    nullif(source_id, 0), 'stray year', cast(year as varchar),
    concat(citations, ' citations are dated this year, after the data has ended, and are not ranked'),
    'correct their year', null
from cs_derived.yearly_totals
cross join cs_derived.calendar
where
    citations > 0
    and source_id not in (select source_id from cs_derived.paper_sources where last_year is not null)
    and (is_stray or year > greatest(export_year, last_year + 1))
union all
select
    source_id, 'total does not match its papers', names.source,
    concat('it states ', stated_citations, ' citations, but its rows add up to ', counted),
    'check that no row was lost or changed', null
from (select source_id, sum(total) as counted from cs_base.histories group by source_id) as counts
join cs_derived.paper_sources using (source_id)
join cs_derived.source_names as names using (source_id)
where not is_export and stated_citations <> counted
union all
select
    source_id, 'totals only', names.source,
    concat('it does not say in which years its ', count(*), ' papers were cited'),
    'for past citations, fits and forecasts of citations, load yearly counts: a Web of Science Citation Report, a Scopus Citation overview, a filled Google Scholar profile or OpenAlex works',
    null
from cs_derived.totals_only
join cs_derived.stated_totals using (paper_key)
semi join cs_derived.totals_files using (source_id)
join cs_derived.source_names as names using (source_id)
group by source_id, names.source
