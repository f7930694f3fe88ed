-- One row per paper that its type or a certain mark in its title shows not to be research.
-- `vendors_kind` rests on a database's type alone, and `kind` on a title or the user's own type.
with cells as not materialized (
    select * from cs_derived.paper_attributes where name in ('type', 'title')
),

-- Vendors spell one type in several ways, and Web of Science gives some works two.
spellings as (
    select value, provider, unnest(string_split(regexp_replace(lower(value), '[^a-z;]', '', 'g'), ';')) as word
    from (select distinct source_id, value from cells where name = 'type') as types
    join cs_derived.paper_sources as sources using (source_id)
),

types as (
    select
        value,
        coalesce(provider, '') as provider,
        min(case
            when word in (
                'erratum', 'errata', 'publishederratum', 'corrigendum', 'correction', 'correctionaddition',
                'correctionerratum'
            ) then 'an erratum'
            when word in ('retraction', 'retractionnotice', 'retractionofpublication') then 'a retraction notice'
            when word in ('meetingabstract', 'conferenceabstract') then 'a conference abstract'
            when word = 'peerreview' then 'a peer review'
            when word = 'bookreview' then 'a book review'
            when word in ('dataset', 'supplementarymaterials') then 'a data set'
            when word in ('paratext', 'conferencereview') then 'paratext'
            when word in ('libguide', 'libguides') then 'a library guide'
            when word = 'other' and provider = 'OpenAlex' then 'a work of the type "other"'
        end) as kind
    from spellings
    group by value, provider
),

marked as materialized (
    select source_id, line, id, name, types.kind
    from cells
    join (select source_id, coalesce(provider, '') as provider from cs_derived.paper_sources) as sources using (source_id)
    join types using (value, provider)
    where name = 'type' and types.kind is not null
    union all
    select
        source_id, line, id, name,
        case
            when regexp_matches(value, '(?i)^retraction not|\(retraction of vol') then 'a retraction notice'
            when regexp_matches(value, '(?i)^(peer review #|decision letter|author response)') then 'a peer review'
            else 'an erratum'
        end
    from cells
    where
        name = 'title'
        and (
            -- In the user's own table, how a title is worded is only a doubt.
            (source_id in (select source_id from cs_derived.paper_sources where is_export) and (
                regexp_matches(value, '(?i)^(erratum|errata|corrigendum|corrigenda)($|:| ?[-–—] | ["“‘''(]| to\b)')
                or regexp_matches(value, '(?i)^((author|publisher) correction:|correction (to|for)(:| ["“‘'']))')
                or regexp_matches(value, '(?i)^(retraction not(e|ice)(:| to\b)|peer review #[0-9]+ of )')
                or regexp_matches(value, '(?i)^(decision letter|author response)(:| for ["“])')
            ))
            -- Web of Science ends a notice's title with where the paper appeared: "(vol 12, pg 345, 2010)".
            or (value like '%)' and regexp_matches(value, '(?i)\((retraction of )?vol [0-9]+[a-z]?,([^()]*[ ,])[12][0-9]{3}\)$'))
        )
),

-- An erratum sometimes has its paper's DOI. The paper stays, since the database also lists it unmarked.
verdicts as (
    select id, name, bool_and(sources.is_export) and name = 'type' as is_vendors, min(marked.kind) as kind
    from cells
    semi join marked using (id, name)
    anti join cs_derived.superseded_rows using (source_id, line)
    join cs_derived.paper_sources as sources using (source_id)
    left join marked using (source_id, line, id, name)
    group by id, name, sources.provider
    having count(marked.kind) = count(*)
)

select
    coalesce(paper_merges.paper_id, verdicts.id) as paper_id,
    min(case when is_vendors then kind end) as vendors_kind,
    min(case when not is_vendors then kind end) as kind
from verdicts
left join cs_derived.paper_merges on paper_merges.alias = verdicts.id
group by coalesce(paper_merges.paper_id, verdicts.id)
