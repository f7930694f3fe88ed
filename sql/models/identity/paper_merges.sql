-- One row per id that names the same paper as a better id: one from the user's own table, else an
-- OpenAlex id, else a DOI. The user's own ids merge only where they are spellings of one DOI.
with own_dois as materialized (
    select paper_id as alias, {{ loose_id("paper_id") }} as doi
    from cs_base.paper_rows
    join cs_derived.paper_sources as sources using (source_id)
    where not sources.is_export and paper_id like '%10.%/%'
),

repeated_dois as (
    select doi, min(alias) as paper_id from own_dois where doi like '10.%' group by doi having count(*) > 1
),

respelled as (
    select distinct alias, paper_id from own_dois join repeated_dois using (doi) where alias <> paper_id
),

shared as (
    select identity from cs_derived.title_matches group by identity having count(*) > 1
),

ranked as (
    select
        paper_id as alias,
        is_export,
        first_value(paper_id) over (
            partition by identity
            order by is_export, paper_id not like 'W%', paper_id not like '10.%', paper_id
        ) as paper_id
    from cs_derived.title_matches
    semi join shared using (identity)
    anti join respelled on respelled.alias = title_matches.paper_id
)

select alias, paper_id from respelled
union all
select alias, paper_id from ranked where is_export and alias <> paper_id
