-- One row per candidate for matching, with what identifies the paper: its own DOI, else the DOI of the one
-- paper with the same title, year and venue, else one id for all the records that share those three. Where
-- different papers share them, as editorials do, nothing is matched.
with records as materialized (
    select
        source_id,
        paper_id,
        year,
        provider,
        is_export,
        locator,
        byline,
        case
            when doi is null and paper_id like '%10.%'
                then nullif(regexp_extract({{ loose_id("paper_id") }}, '^10\.[0-9]+/.+'), '')
            else doi
        end as doi,
        {{ text_key("title") }} as title,
        -- Scopus adds a country in brackets to some journals' names.
        regexp_replace(venue, ' \([^)]*\)$', '') as venue
    from cs_derived.paper_signatures
),

papers as (
    select paper_id, bool_and(is_export) as is_export, min(doi) as doi
    from records
    group by paper_id
),

shared_titles as (
    select title, year
    from records
    where title is not null
    group by title, year
    having count(*) > 1 and min(paper_id) <> max(paper_id)
),

-- Only a paper that shares a title and year with another needs comparing, and few do.
keyed as (
    select
        records.source_id,
        paper_id,
        records.year,
        records.provider,
        records.locator,
        {{ name_words("records.byline") }} as authors,
        {{ name_words("split_part(records.byline, ';', 1)") }} as first_author,
        papers.doi,
        records.title,
        {{ text_key("records.venue") }} as venue
    from records
    semi join (select paper_id from records join shared_titles using (title, year)) as namesakes
        using (paper_id)
    join papers using (paper_id)
    where records.title is not null
),

-- A record without a venue takes that of the records with its title and year, if they agree and the
-- title is too long for a coincidence.
signed as (
    select
        *,
        coalesce(doi, paper_id) as identity,
        title || '|' || year || '|' || case
            when venue is not null then venue
            when length(title) < 20 then null
            when coalesce(min(venue) over namesakes = max(venue) over namesakes, true)
                then coalesce(min(venue) over namesakes, '')
        end as signature
    from keyed
    window namesakes as (partition by title, year)
),

compared as (
    select
        *,
        min(identity) over in_file <> max(identity) over in_file
        or min(locator) over in_database <> max(locator) over in_database
        -- Neither record's first author is among the other's authors.
        or not (
            list_has_any(first_author, arg_min(authors, paper_id) over in_signature)
            or list_has_any(arg_min(first_author, paper_id) over in_signature, authors)
        ) as is_told_apart
    from signed
    where signature is not null
    window
        in_signature as (partition by signature),
        in_file as (partition by signature, source_id),
        in_database as (partition by signature, provider)
),

unambiguous as (
    select signature, coalesce(min(doi), min(paper_id)) as identity
    from compared
    group by signature
    having count(distinct doi) <= 1 and not bool_or(coalesce(is_told_apart, false))
),

matched as (
    select paper_id, min(unambiguous.identity) as identity
    from signed
    join unambiguous using (signature)
    group by paper_id
)

select paper_id, is_export, coalesce(papers.doi, matched.identity, paper_id) as identity
from papers
left join matched using (paper_id)
