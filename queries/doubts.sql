-- Papers that may not belong in a record, or may be counted wrongly, and why.
--
-- A doubt changes nothing by itself. `citesql review` puts the doubts in a workbook for checking.
--
-- $scholar text[]: Only this scholar's record. Give it once for each.
with records as materialized (
    select scholar_key, scholar_id, paper_key, paper_id, year, title, venue, type, doi, author_count, career_start
    from cs_derived.authored
    join (select scholar_key, scholar_id, career_start from cs_derived.scholars_with_standard_columns)
        as scholars using (scholar_key)
    join cs_derived.papers_with_standard_columns using (paper_key)
    where (in_record or year is null) and ($scholar is null or list_contains($scholar, scholar_id))
),

printed_names as materialized (
    select scholar_key, paper_key, trim(unnest(string_split(byline, ';'))) as name
    from records
    join cs_derived.bylines using (paper_id)
),

-- "Das Sarma, S.", "DASSARMA, S" and "Das Sarma S." are one family name and initial.
name_keys as (
    select
        name,
        regexp_replace(lower(strip_accents(case
            when name like '%,%' then regexp_replace(name, '^([^,]*),\s*(.?).*', '\1\2')
            when regexp_matches(name, '\p{Ll}.* (\p{Lu}[.-]*){1,3}$')
                then regexp_replace(name, ' (\p{Lu})[\p{Lu}.-]*$', '\1')
            else regexp_replace(name, '^(.).* (\S+)$', '\2\1')
        end)), '\PL', '', 'g') as author
    from (select distinct name from printed_names) as spellings
),

named as materialized (
    select distinct scholar_key, paper_key, author from printed_names join name_keys using (name) where author <> ''
),

-- The name on most of a record's papers is the scholar's own, which a namesake's papers have too.
own_names as (
    select scholar_key, arg_max(author, (papers, author)) as author
    from (select scholar_key, author, count(*) as papers from named group by all) as tallies
    group by scholar_key
),

-- Names and ids cannot be compared, so each kind of list is judged by itself.
coauthors as materialized (
    select scholar_key * 2 as record_key, paper_key, author from named anti join own_names using (scholar_key, author)
    union all
    select distinct scholar_key * 2 + 1, paper_key, author
    from records
    join cs_derived.paper_authors as authors using (paper_key)
    where
        author <> scholar_id
        and authors.source_id in (
            select source_id from cs_derived.whole_author_lists
            union all
            select source_id from cs_base.sources where is_export
        )
        and paper_key not in (select paper_key from named)
),

-- A regular co-author is on five papers, or on as many as anyone in a short record.
regulars as (
    select record_key, author
    from coauthors
    group by record_key, author
    qualify count(*) >= greatest(2, least(5, max(count(*)) over (partition by record_key)))
),

-- The core is the papers with regular co-authors. In a long list one is not enough: names recur by chance.
core as (
    select
        record_key, paper_key, author,
        count(regulars.author) over paper >= greatest(1, least(2, count(*) over paper / 4)) as is_core
    from coauthors
    left join regulars using (record_key, author)
    window paper as (partition by record_key, paper_key)
),

ties as materialized (
    select record_key // 2 as scholar_key, record_key, paper_key, count(*) as listed, count_if(is_familiar) as familiar
    from (
        select *, count_if(is_core) over (partition by record_key, author) > cast(is_core as integer) as is_familiar
        from core
    ) as judged
    group by record_key, paper_key
),

-- Where strangers are common, they are no sign of anything.
strangers as (
    select scholar_key, paper_key
    from ties
    qualify familiar = 0 and avg(cast(familiar = 0 as integer)) over (partition by record_key) <= 0.4
),

-- Names are spelled in many ways, so a missing one counts only among unfamiliar co-authors.
unsigned as (
    select scholar_key, paper_key
    from ties
    semi join named using (scholar_key, paper_key)
    anti join (from named semi join own_names using (scholar_key, author)) as signed using (scholar_key, paper_key)
    anti join (from printed_names where name = '...') as shortened using (scholar_key, paper_key)
    where 2 * familiar < listed
),

years as materialized (
    select
        scholar_key,
        year,
        min(year) over (partition by scholar_key) as first_year,
        lead(year) over career as next_year,
        sum(count(*)) over career as so_far,
        sum(count(*)) over (partition by scholar_key) as papers
    from records
    where year is not null and career_start is null
    group by scholar_key, year
    window career as (partition by scholar_key order by year)
),

late_starts as (
    select scholar_key, max(next_year) as start_year
    from years
    where next_year - year > 5 and so_far <= greatest(3, papers / 20) and 2 * so_far < papers
    group by scholar_key
),

busy_starts as (
    select scholar_key, max(so_far) as papers
    from years
    where year <= first_year + 1
    group by scholar_key
    having max(so_far) >= 12
),

titled as materialized (
    select
        scholar_key, paper_key, paper_id, year, venue, citations,
        regexp_replace(lower(strip_accents(title)), '[^\pL\pN]', '', 'g') as letters,
        regexp_matches(
            lower(concat_ws(' ', venue, type, doi)), 'rxiv|preprint|posted-content|ssrn|research square|^corr\b'
        ) as is_preprint
    from records
    left join (
        select paper_key, max(list_last(totals)) as citations from cs_derived.paper_histories group by paper_key
    ) as cited using (paper_key)
    where length(title) >= 25
),

-- Of papers with one title, the most cited that is not a preprint is taken for the original.
duplicates as (
    select scholar_key, paper_key, first_value(paper_id) over copies as original
    from titled
    window copies as (partition by scholar_key, letters order by is_preprint, citations desc nulls last, paper_id)
    qualify original <> paper_id
    union all
    select scholar_key, preprints.paper_key, articles.paper_id
    from (select * from titled where is_preprint) as preprints
    join (select * from titled where not is_preprint) as articles using (scholar_key)
    where articles.year - preprints.year between 0 and 3 and jaro_similarity(articles.letters, preprints.letters) > 0.9
),

doubts as (
    select scholar_key, paper_key, 'early' as kind, concat('It is ', start_year - year, ' years before the rest of the record.') as doubt
    from records
    join late_starts using (scholar_key)
    where year < start_year
    union all
    select scholar_key, paper_key, 'co-authors', 'It has no co-author in common with the main part of the record.'
    from strangers
    union all
    select scholar_key, paper_key, 'name missing', 'Its authors lack the name that is on most of the record.'
    from unsigned
    union all
    select scholar_key, paper_key, 'duplicate', concat('It may be another version of ', min(original), '.')
    from duplicates
    group by scholar_key, paper_key
    union all
    select
        scholar_key, paper_key, 'many authors',
        concat('It has ', coalesce(cast(author_count as varchar), 'at least ' || listed), ' authors.')
    from records
    left join ties using (scholar_key, paper_key)
    where coalesce(author_count, listed + 1) >= 100
    union all
    select
        scholar_key, arg_min(paper_key, (year, paper_id)), 'mid-career',
        concat('The record begins here with ', busy_starts.papers, ' papers in two years, so earlier ones may be missing.')
    from records
    join busy_starts using (scholar_key)
    group by scholar_key, busy_starts.papers
    union all
    select scholar_key, paper_key, 'not research', 'Its title suggests a notice, an editorial or a reprint.'
    from records
    where regexp_matches(
        lower(title),
        '^(correction|retraction|addendum|withdrawn|publisher.s note|book review|obituary)($|:| to )'
        || '|^(erratum|corrigendum|(author|publisher) correction|retraction not(e|ice)|peer review #)'
        || '|^((guest )?editorial|preface|foreword|in memoriam)\b|\(reprinted from'
    )
    union all
    select scholar_key, paper_key, 'no year', 'It has no year, so it does not count.' from records where year is null
)

select scholar_id, paper_id, kind, doubt, year, title
from doubts
join records using (scholar_key, paper_key)
order by scholar_id, year, paper_id, kind
