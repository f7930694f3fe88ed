-- name: prepare
create schema cs_base;
create schema uncut;
set preserve_insertion_order = false;
set enable_progress_bar = false;

-- name: spill_folder
select current_setting('temp_directory');

-- name: latest_year
select last_year from uncut.calendar;

-- name: cut_calendar
create or replace table cs_derived.calendar as
select * replace (coalesce(cast($last_year as integer), last_year) as last_year)
from uncut.calendar;

-- name: cut_histories
create or replace table cs_derived.paper_histories as
select histories.* replace (
    cast(least(last_age, last_year - published + 1) as smallint) as last_age,
    totals[:last_year - published - first_age + 2] as totals
)
from uncut.paper_histories as histories
cross join cs_derived.calendar
where published + first_age - 1 <= last_year;

create or replace table cs_derived.careers as
select careers.* from uncut.careers cross join cs_derived.calendar where year <= last_year;

-- name: taken_ids
select paper_id from more_papers semi join cs_derived.kept_papers using (paper_id)
union all
select scholar_id from more_scholars semi join cs_derived.kept_scholars using (scholar_id);

-- name: add_records
insert into cs_derived.kept_papers by name
select
    (select coalesce(max(paper_key), 0) from cs_derived.kept_papers)
    + row_number() over (order by paper_id) as paper_key,
    paper_id,
    year
from more_papers;

insert into cs_derived.paper_columns by name
select * exclude (year) from more_papers;

update cs_derived.paper_columns as papers
set author_count = listed.authors
from (select paper_id, count(*) as authors from more_authorships group by paper_id) as listed
semi join more_papers using (paper_id)
where papers.paper_id = listed.paper_id and papers.author_count is null;

insert into cs_derived.kept_scholars by name
select
    (select coalesce(max(scholar_key), 0) from cs_derived.kept_scholars)
    + row_number() over (order by scholar_id) as scholar_key,
    scholar_id
from more_scholars;

insert into cs_derived.scholars_with_columns by name
select scholar_key, false as is_incomplete, more_scholars.*
from more_scholars
join cs_derived.kept_scholars using (scholar_id);

insert into cs_derived.authored by name
select distinct
    scholar_key,
    paper_key,
    papers.year as published,
    papers.year >= coalesce(career_start, papers.year) as in_record
from more_authorships
join cs_derived.kept_papers as papers using (paper_id)
join cs_derived.scholars_with_columns using (scholar_id);

insert into uncut.paper_histories by name
select
    paper_key,
    papers.year as published,
    1 as first_age,
    last_year - papers.year + 1 as last_age,
    running_totals(years, counts, 0, cast(papers.year as integer), last_year) as totals
from cs_derived.kept_papers as papers
semi join more_papers using (paper_id)
left join (
    select
        paper_id,
        list(cast(year as smallint)) as years,
        list(cast(citations as integer)) as counts
    from more_citations
    group by paper_id
) as cited using (paper_id)
cross join uncut.calendar
where papers.year <= last_year;
