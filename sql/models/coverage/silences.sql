-- One row per source, year and side (before or after) on which the source's rows stop too suddenly for
-- chance, which means that data is missing. The test compares up to three years on each side of that
-- edge, paper by paper. It leaves out a paper's year of publication, which is often uncited.
with cohorts as (
    select source_id, published, count(*) as papers
    from (
        select source_id, published from cs_derived.history_copies
        union all
        select 0, year
        from cs_derived.kept_papers as papers
        semi join cs_derived.reference_counts as links on links.cited_key = papers.paper_key
    ) as cited
    group by source_id, published
),

years as (
    select
        source_id,
        year,
        year - lag(year) over in_order - 1 as silent_before,
        lead(year) over in_order - year - 1 as silent_after,
        min(year) over (partition by source_id) as starts,
        max(year) over (partition by source_id) as ends
    from (select distinct source_id, year from cs_derived.cited_cohorts) as cited_years
    window in_order as (partition by source_id order by year)
),

edges as (
    select
        source_id, year, 'before' as side,
        year - least(coalesce(silent_before, 3), 3) as silent_from, year - 1 as silent_to,
        year as cited_from, least(year + 2, ends) as cited_to
    from years
    where silent_before is distinct from 0
    union all
    select
        source_id, year, 'after',
        year + 1, year + least(coalesce(silent_after, 1), 3),
        greatest(year - 2, starts), year
    from years
    where silent_after is distinct from 0
),

cited as (
    select edges.source_id, edges.year, side, published, sum(papers) as paper_years
    from edges
    join cs_derived.cited_cohorts as entries
        on entries.source_id = edges.source_id and entries.year between cited_from and cited_to
    where entries.year > published
    group by edges.source_id, edges.year, side, published
),

compared as (
    select
        source_id,
        year,
        side,
        coalesce(sum(cited.paper_years), 0) as cited,
        sum(papers * greatest(cited_to - greatest(cited_from - 1, published), 0)) as beside,
        sum(papers * (silent_to - greatest(silent_from - 1, published))) as silent
    from edges
    join cohorts using (source_id)
    left join cited using (source_id, year, side, published)
    where published < silent_to
    group by source_id, year, side
)

select source_id, year, side
from compared
where
    {{ is_beyond_chance("cited", "beside", "silent") }}
    and not exists (select 1 from cs_base.settings where name = 'absent')
