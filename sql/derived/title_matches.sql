-- One row per paper id: its DOI, its own or that of the one paper with its title, year and venue,
-- or else the id that stands for all records of that title. Where several papers share the three,
-- as editorials do, nothing is matched.
with keyed as (
    select
        source_id,
        paper_id,
        year,
        provider,
        is_export,
        locator,
        min(coalesce(doi, nullif(regexp_extract(loose_id(paper_id), '^10\.[0-9]+/.+'), '')))
            over (partition by paper_id) as doi,
        text_key(title) as title,
        -- Scopus adds a country in brackets to some journals' names.
        text_key(regexp_replace(venue, ' \([^)]*\)$', '')) as venue
    from cs_derived.paper_signatures
),

-- A record without a venue takes that of its namesakes, if its title is too long for a coincidence.
signed as (
    select
        *,
        coalesce(doi, paper_id) as identity,
        title || '|' || year || '|' || case
            when venue is not null then venue
            when length(title) < 20 then null
            when min(venue) over namesakes is not distinct from max(venue) over namesakes
                then coalesce(min(venue) over namesakes, '')
        end as signature
    from keyed
    window namesakes as (partition by title, year)
),

compared as (
    select
        *,
        min(identity) over in_file <> max(identity) over in_file
        or min(locator) over in_database <> max(locator) over in_database as is_told_apart
    from signed
    window
        in_file as (partition by signature, source_id),
        in_database as (partition by signature, provider)
),

unambiguous as (
    select signature, coalesce(min(doi), min(paper_id)) as identity
    from compared
    where signature is not null
    group by signature
    having count(distinct doi) <= 1 and not bool_or(coalesce(is_told_apart, false))
)

select
    paper_id,
    bool_and(is_export) as is_export,
    coalesce(min(doi), min(unambiguous.identity), paper_id) as identity
from signed
left join unambiguous using (signature)
group by paper_id
