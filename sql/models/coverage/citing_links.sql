-- One row per citing and cited paper, however often the reference is repeated, in its earliest year. If
-- self-citations are excluded, pairs that share an author are left out. This has a row for nearly every
-- reference, so read reference_counts where that will do.
-- stored: no
-- after: cs_derived.history_copies, cs_base.settings
with maybe_repeated as (
    -- Two selects instead of an `or`, so that each is skipped when no row can meet its condition.
    select * from cs_derived.keyed_references where not has_one_list
    union all
    select * from cs_derived.keyed_references where has_one_list and not is_only_spelling
),

merged as (
    select cited_key, citing_key, citing_year, year, false as years_differ, 0 as repeats, source_id
    from cs_derived.keyed_references
    where has_one_list and is_only_spelling
    union all
    select cited_key, citing_key, citing_year, min(year), min(year) <> max(year), count(*) - 1, min(source_id)
    from maybe_repeated
    group by cited_key, citing_key, citing_year
)

select
    refs.cited_key,
    refs.citing_key,
    refs.citing_year,
    coalesce(refs.year, refs.citing_year) as year,
    refs.years_differ,
    refs.repeats,
    refs.source_id
from merged as refs
{% if db.excludes_self_citations %}
-- Start from the citing paper's authors: a paper has few references but may have 300,000 citations.
anti join (
    select cited_key, citing_key
    from cs_derived.keyed_references
    join cs_derived.paper_authors as citers on citers.paper_key = citing_key
    semi join cs_derived.paper_authors as authors
        on authors.paper_key = cited_key and authors.author = citers.author
) as own
    on own.cited_key = refs.cited_key and own.citing_key = refs.citing_key
{% endif %}
