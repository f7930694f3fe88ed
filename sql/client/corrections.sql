-- name: made
select
    correction_id, matches.action, matches.paper_id, matches.scholar_id, matches.year, reason, matches.is_in_force,
    is_paper_found, made_at, review_written_at, review_path
from cs_derived.correction_matches as matches
join cs_base.corrections using (correction_id)
order by correction_id;

-- name: papers
select
    paper_id, listed_year, minor_kind,
    coalesce(claims.scholars, []) as scholars
from cs_derived.listed_papers
left join (
    select paper_id, list(distinct scholar_id) as scholars
    from cs_derived.claimed_papers
    where paper_id in (select unnest($ids::varchar[]))
    group by paper_id
) as claims using (paper_id)
where paper_id in (select unnest($ids::varchar[]));

-- name: papers_called
-- Papers that are set aside too, by any id under which they were loaded.
select distinct paper_id from cs_derived.paper_descriptions where listed_id = $text;

-- name: papers_loosely_called
select distinct paper_id
from cs_derived.paper_descriptions
where {{ loose_id("listed_id") }} = {{ loose_id("$text") }} or doi = lower(regexp_extract($text, '10\..*'));

-- name: withdraw
update cs_base.corrections set is_in_force = false where correction_id in (select unnest($ids::integer[]));

-- name: add
insert into cs_base.corrections by name
with described as materialized (
    select *, {{ text_key("title") }} as title_key from cs_derived.paper_descriptions
),

papers as (
    select
        paper_id,
        min(doi) as doi,
        unnest(arg_max(
            { 'title': title, 'title_key': title_key, 'venue': venue, 'locator': locator, 'listed_year': year },
            (title is not null, priority, listed_id)
        ))
    from described
    semi join incoming using (paper_id)
    group by paper_id
),

twins as (
    select papers.paper_id, arg_min(others.paper_id, (abs(others.year - listed_year), others.paper_id)) as twin_id
    from papers
    join described as others using (title_key)
    where others.paper_id <> papers.paper_id
    group by papers.paper_id
),

-- A file that was loaded for several people tells none of them apart.
own_exports as (
    select sha256, min(owner) as owner from cs_base.sources group by sha256 having min(owner) = max(owner)
),

authors as (
    select paper_id, scholar_id, min(author_id) as author_id, min(own_exports.sha256) as export_sha256
    from cs_derived.claimed_papers
    semi join incoming using (paper_id, scholar_id)
    join cs_base.sources using (source_id)
    left join own_exports on own_exports.sha256 = sources.sha256 and own_exports.owner = author_id
    group by paper_id, scholar_id
)

select
    incoming.* exclude (title, venue, listed_year),
    coalesce(papers.title, incoming.title) as title,
    coalesce(papers.venue, incoming.venue) as venue,
    coalesce(papers.listed_year, incoming.listed_year) as listed_year,
    papers.doi,
    papers.locator,
    twins.twin_id,
    authors.author_id,
    authors.export_sha256
from incoming
left join papers using (paper_id)
left join twins using (paper_id)
left join authors using (paper_id, scholar_id);

-- name: follow_exports
update cs_base.corrections
set export_sha256 = successions.later
from (select unnest($earlier::varchar[]) as earlier, unnest($later::varchar[]) as later) as successions
where export_sha256 = successions.earlier;

-- name: reviews_loaded
select distinct review_written_at from cs_base.corrections where review_written_at is not null;

-- name: find_reviewed
-- A review file may be older than the ids in the database.
with reviewed as materialized (
    select
        *,
        nullif(regexp_extract(lower(paper_id), '10\.[0-9]{4,}/.+'), '') as doi,
        null::varchar as locator,
        null::varchar as twin_id,
        null::varchar as author_id,
        null::varchar as export_sha256
    from incoming
)

from ({{ found_again("reviewed") }});

-- name: review
-- Every paper that the files give these scholars: the doubted first, and those that do not count last.
with claims as (
    select distinct scholar_id, paper_id
    from cs_derived.claimed_papers
    where $scholar is null or list_contains($scholar, scholar_id)
),

doubted as (
    select scholar_id, paper_id, string_agg(doubt, ' ' order by kind) as doubt from doubts group by all
),

corrected as (
    select
        claims.scholar_id,
        paper_id,
        bool_or(change = 'excluded') as is_excluded,
        arg_max(reason, (change = 'excluded', made_at)) as reason
    from claims
    join cs_derived.applied_corrections as corrections using (paper_id)
    where is_applied and coalesce(corrections.scholar_id = claims.scholar_id, true)
    group by all
)

select
    scholar_id,
    paper_id,
    title,
    cast(year as integer) as year,
    doubt,
    case when is_kept and is_excluded is not true then 'yes' else 'no' end as keep,
    coalesce(reason, 'set aside as ' || minor_kind) as reason,
    venue,
    left(byline, 500) as authors,
    concat('keep ', keep, ', year ', coalesce(cast(year as varchar), 'unknown'), ', on ', $now) as as_written
from claims
join cs_derived.listed_papers using (paper_id)
left join (select paper_id, title, venue from cs_derived.paper_columns) as papers using (paper_id)
left join doubted using (scholar_id, paper_id)
left join corrected using (scholar_id, paper_id)
left join cs_derived.bylines using (paper_id)
order by doubt is null, keep desc, scholar_id, year, title, paper_id;
