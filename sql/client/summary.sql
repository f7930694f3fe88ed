-- name: corpus
select last_year, is_last_year_stated, export_year, papers, scholars, citations, is_simulated
from v1.corpus;

-- name: basics
select last_year, is_simulated from cs_derived.basics;

-- name: later_papers
select count(*) from cs_derived.kept_papers cross join cs_derived.calendar where year > last_year;

-- name: has_citations
select exists (select 1 from cs_derived.source_coverage) or exists (select 1 from cs_derived.totals_files);

-- name: is_year_assumed
select
    exists (select 1 from cs_derived.totals_files join cs_base.sources using (source_id) where export_year is null);

-- name: is_partial
select coalesce(max(sources.export_year) <= max(calendar.last_year), false)
from cs_base.sources
cross join cs_derived.calendar;

-- name: problems
select
    kind,
    count(*) as problems,
    min(subject, 20) as examples,
    arg_min(action, (subject, action)) as action,
    cure
from v1.data_problems
group by kind, cure
order by kind, cure;

-- name: balance
select kind, rows_read, used, rows_read - used - set_aside as merged, set_aside
from (
    select * from cs_derived.row_balance
    union all
    select 2, 'scholars', count(*), count(distinct scholar_id), 0 from cs_base.scholar_rows
)
where rows_read > 0
order by place;
