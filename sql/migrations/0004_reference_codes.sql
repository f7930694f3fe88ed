-- A list of references names each paper many times. Its ids are kept once a source, and its rows
-- hold their codes, which are smaller and quicker to join.
create table cs_base.reference_ids (
    source_id integer not null,
    code integer not null,
    id varchar not null
);

insert into cs_base.reference_ids
select source_id, row_number() over (partition by source_id order by id) - 1, id
from (
    select source_id, citing_id as id from cs_base.reference_rows
    union
    select source_id, cited_id from cs_base.reference_rows
);

-- The distinct ids that one id cites in one stretch of a source. `lines` runs in parallel with
-- `cited`, and is kept where the references have a year, on which two rows could disagree.
create table cs_base.reference_lists (
    source_id integer not null,
    citing integer not null,
    year smallint,
    cited integer[] not null,
    lines integer[]
);

insert into cs_base.reference_lists
select source_id, citing, year, list(cited), case when year is not null then list(line) end
from (
    select refs.source_id, citing.code as citing, refs.year, cited.code as cited, min(line) as line
    from cs_base.reference_rows as refs
    join cs_base.reference_ids as citing
        on citing.source_id = refs.source_id and citing.id = refs.citing_id
    join cs_base.reference_ids as cited
        on cited.source_id = refs.source_id and cited.id = refs.cited_id
    group by all
)
group by source_id, citing, year;

drop table cs_base.reference_rows;
