{# For each row of `wanted`, which has the columns of cs_base.corrections, the paper and the scholar
   that it is about today. Each is NULL unless some clue fits exactly one. #}
{% macro found_again(wanted) -%}
with clues as materialized (
    select
        correction_id, paper_id, {{ loose_id("paper_id") }} as loose_id, doi, locator, listed_year, twin_id,
        {{ text_key("title") }} as title,
        {{ text_key("venue") }} as venue
    from {{ wanted }}
),

papers as materialized (
    select
        paper_id, listed_id, {{ loose_id("listed_id") }} as loose_id, doi, locator, year,
        {{ text_key("title") }} as title,
        {{ text_key("venue") }} as venue
    from cs_derived.paper_descriptions
    where exists (select 1 from {{ wanted }})
),

paper_candidates as (
    -- An id whose title has changed comes last, since a table may have been numbered afresh.
    select
        correction_id, papers.paper_id, twin_id,
        case when clues.title <> papers.title then 5 else 1 end
        + case when clues.paper_id = papers.listed_id then 0 else 1 end as quality
    from papers
    join clues using (loose_id)
    where coalesce(clues.title = papers.title or clues.listed_year = papers.year, true)
    union all
    select correction_id, papers.paper_id, twin_id, 3 from papers join clues using (doi)
    union all
    select correction_id, papers.paper_id, twin_id, 4
    from papers
    join clues using (title)
    where
        coalesce(clues.doi = papers.doi, true)
        and coalesce(clues.venue = papers.venue, true)
        and case
            -- Many papers are called "Editorial".
            when twin_id is not null or length(title) < 20
                then clues.listed_year = papers.year and clues.venue = papers.venue
                and coalesce(clues.locator = papers.locator, twin_id is null)
            else coalesce(abs(clues.listed_year - papers.year) <= 1, true)
        end
),

paper_fits as (
    select correction_id, quality, min(paper_id) as paper_id
    from paper_candidates
    -- If an excluded duplicate is later merged into its twin, the twin must stay.
    where paper_id is distinct from twin_id
    group by correction_id, quality
    having min(paper_id) = max(paper_id)
),

scholar_names as (
    select scholar_id as name, scholar_id, 1 as quality from cs_derived.kept_scholars
    union all
    select author_id, scholar_id, 2 from cs_derived.ranked_authors where scholar_id is not null
    union all
    select sources.sha256, authors.scholar_id, 3
    from cs_base.sources
    join cs_derived.ranked_authors as authors on authors.author_id = sources.owner
    union all
    -- A spreadsheet drops leading zeros.
    select regexp_replace(scholar_id, '^0+', ''), scholar_id, 4 from cs_derived.kept_scholars where scholar_id like '0%'
),

scholar_fits as (
    select correction_id, quality, min(scholar_names.scholar_id) as scholar_id
    from scholar_names
    join (select correction_id, unnest([scholar_id, author_id, export_sha256]) as name from {{ wanted }}) as named
        using (name)
    group by correction_id, quality
    having min(scholar_names.scholar_id) = max(scholar_names.scholar_id)
)

select correction_id, found_papers.paper_id, found_scholars.scholar_id
from clues
left join (
    select correction_id, arg_min(paper_id, quality) as paper_id from paper_fits group by correction_id
) as found_papers using (correction_id)
left join (
    select correction_id, arg_min(scholar_id, quality) as scholar_id from scholar_fits group by correction_id
) as found_scholars using (correction_id)
{%- endmacro %}
