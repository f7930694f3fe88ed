-- name: prepare
create or replace temp table staged_counts (
    source_id integer, line integer, paper_id varchar, year smallint, citations integer
);
create or replace temp table staged_histories (
    source_id integer, line integer, paper_id varchar, years smallint[], counts integer[], lump integer
);

-- name: gather_histories
insert into cs_base.histories by name
select
    source_id,
    min(line) as line,
    paper_id,
    list(year) as years,
    list(citations) as counts,
    list(line) as lines,
    sum(citations) as total,
    min(case when citations > 0 then year end) as first_cited,
    -- One bit a year: far quicker than counting distinct years, and it errs only towards true.
    bit_count(bit_or(1::ubigint << (year % 64)::ubigint)) < count(*) as may_repeat_a_year
from staged_counts
group by source_id, paper_id;

insert into cs_base.histories by name
select
    source_id,
    line,
    paper_id,
    years,
    counts,
    list_transform(years, lambda year: line) as lines,
    lump,
    coalesce(list_sum(counts), 0) + coalesce(lump, 0) as total,
    list_min(list_filter(years, lambda year, position: counts[position] > 0)) as first_cited,
    false as may_repeat_a_year
from staged_histories;

drop table staged_counts;
drop table staged_histories;
