-- One row per problem with a file's rows that no loaded paper or ranked scholar has.
-- joins: as written
with undated as (
    select min(source_id) as source_id, citing_key, count(*) as links
    from cs_derived.citing_links
    where citing_year is null and year is null
    group by citing_key
),

set_aside as (
    select {{ doi_or_id("paper_id") }} as citing_id from cs_derived.listed_papers where not is_kept
),

unknown_citers as (
    select citing_id
    from cs_derived.citing_names
    join (select distinct citing_key from cs_derived.keyed_references where citing_key < 0) as refs
        using (citing_key)
),

unknown_ids as materialized (
    select source_id, alias from cs_derived.paper_aliases where paper_id is null
),

-- A paper that only cites need not be loaded. One that is cited, counted or written must be.
needed as materialized (
    select distinct unknown_ids.source_id, unknown_ids.alias
    from (
        select id as alias
        from cs_base.reference_ids
        join (
            select distinct source_id, code
            from (select source_id, unnest(cited) as code from cs_base.reference_lists) as each_reference
            -- A constant spares the pass over all references where every id is known.
            where {{ "true" if db.has_rows("cs_derived.paper_aliases", "paper_id is null") else "false" }}
        ) as cited using (source_id, code)
        union all
        select paper_id from cs_base.histories
        union all
        select paper_id from cs_base.authorship_rows
    ) as mentions
    join unknown_ids using (alias)
),

unknown_papers as (
    select source_id, alias
    from unknown_ids
    anti join unknown_citers on unknown_citers.citing_id = {{ doi_or_id("alias") }}
    union
    select source_id, alias from needed
),

citing_themselves as (
    select source_id, citing as code from cs_base.reference_lists where list_contains(cited, citing)
)

select source_id, kind, subject, action, null as cure
from cs_base.notes
union all
select
    source_id, 'unknown paper', alias,
    'its citations and authors are left out',
    'load a papers table that has it, with its year'
from unknown_papers
anti join (select paper_id as alias from cs_base.deleted_works) as deleted using (alias)
union all
select min(source_id), 'deleted by OpenAlex', paper_id, 'left out, with its citations and authors', null
from cs_base.paper_rows
semi join cs_base.deleted_works using (paper_id)
semi join cs_derived.superseded_rows using (source_id, line)
group by paper_id
union all
select
    source_id, 'undated references', citing_id,
    concat(links, ' from this paper are left out, since it is unknown or has no year'),
    'give the citing paper or the references a year'
from cs_derived.citing_names
join undated using (citing_key)
anti join set_aside using (citing_id)
union all
select source_id, 'references set aside', citing_id, concat(links, ' from this paper are left out with it'), null
from cs_derived.citing_names
join undated using (citing_key)
semi join set_aside using (citing_id)
union all
select source_id, 'id spelled differently', alias, concat('read as the paper ', paper_id), null
from cs_derived.paper_aliases
where is_respelled
union all
select source_id, 'id spelled differently', author_id, concat('read as the scholar ', scholar_id), null
from cs_derived.ranked_authors
where author_id <> scholar_id and (not is_export or lower(author_id) = lower(scholar_id)) and is_by_name is not true
union all
select
    min(source_id), 'authors spelled alike', min(scholar_id),
    concat('ranked apart from ', max(scholar_id)),
    'if they are one person, spell them the same'
from cs_derived.ranked_authors
where not is_export and not exists (select 1 from cs_base.scholar_rows)
group by lower(scholar_id)
having min(scholar_id) <> max(scholar_id)
union all
select
    source_id, 'author not ranked', author_id,
    'their record may not be whole',
    'put them in a scholars table, or rank every author with --all-authors'
from cs_derived.ranked_authors
where scholar_id is null
union all
select min(source_id), 'paper cites itself', id, 'the reference is not counted', null
from cs_base.reference_ids
join citing_themselves using (source_id, code)
group by id
union all
select
    null, 'missing years', concat_ws(' to ', first_year, nullif(last_year, first_year)),
    'no table has counts for them, so older papers have no values from then on',
    'load those years or, if nothing was cited in them, add --absent uncited'
from cs_derived.missing_years
