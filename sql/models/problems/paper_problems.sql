-- One row per problem with a paper.
with first_citations as (
    select source_id, paper_key, cited_early as year
    from cs_derived.history_copies
    where cited_early is not null
    union all
    select source_id, cited_key, year from cs_derived.reference_counts
)

select
    source_id,
    paper_id,
    'paper with no year' as kind,
    'kept, but not ranked or counted in any career' as action,
    null as cure
from cs_derived.kept_papers
where year is null
union all
select
    arg_min(cited.source_id, (cited.year, cited.source_id)),
    papers.paper_id,
    'early citations',
    concat('cited from ', min(cited.year), ' but published in ', papers.year, '; counted at age 1'),
    null
from first_citations as cited
join cs_derived.kept_papers as papers using (paper_key)
where cited.year < papers.year - 2
group by papers.paper_id, papers.year
union all
select
    source_id,
    paper_id,
    'unknown years',
    concat('citations are known for ', known_ages, ' of its ', ages, ' years'),
    cure
from cs_derived.unknown_papers
