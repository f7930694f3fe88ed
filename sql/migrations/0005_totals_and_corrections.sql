-- What files state about themselves, to be compared with what is counted from them.
alter table cs_base.paper_rows add column stated_citations integer;
alter table cs_base.sources add column stated_citations bigint;
alter table cs_base.sources add column stated_h_index integer;

-- A paper's authors as its export lists them, separated by semicolons.
alter table cs_base.paper_rows add column byline varchar;

-- The version of the readers that read the file. One read by earlier readers is read again when
-- it is next loaded.
alter table cs_base.sources add column reading integer;

-- The day on which a file was exported, where it or the user says so.
alter table cs_base.sources add column exported_on date;

-- The column of scholars that career years count from, and how a benchmark's members were chosen.
alter table cs_base.benchmarks add column clock varchar;
alter table cs_base.benchmarks add column description varchar;

-- Earlier releases stored the default paper score as if it had been asked for.
update cs_base.benchmarks
set paper_score = 'auto'
where paper_score = 'p5' and benchmark not in (select benchmark from cs_base.imports);

-- Earlier releases kept a stated total only as what it had beyond the yearly counts.
update cs_base.paper_rows
set stated_citations = histories.total
from cs_base.histories
where
    histories.source_id = paper_rows.source_id and histories.line = paper_rows.line
    and histories.is_remainder and histories.lump is not null;

-- Every correction that the user has made, in order. No file owns them, so they outlast all files.
create table cs_base.corrections (
    correction_id integer not null,
    -- One of exclude, include (in spite of its type), restore (the end of an exclusion) and year.
    action varchar not null,
    paper_id varchar not null,
    -- NULL for a correction that holds in every record.
    scholar_id varchar,
    -- NULL if the paper goes back to the year in its files.
    year smallint,
    reason varchar,
    is_in_force boolean not null,
    made_at timestamp not null,
    -- Of an edit in a review file: when that file was written, and where it was loaded from.
    review_written_at timestamp,
    review_path varchar,
    -- What finds the paper again if its id changes, and another paper that had the same title.
    doi varchar,
    title varchar,
    venue varchar,
    locator varchar,
    listed_year smallint,
    twin_id varchar,
    -- What finds the scholar again: their id in the files, and the checksum of their own export.
    author_id varchar,
    export_sha256 varchar
);

-- The works that a snapshot's deleted_ids.csv lists.
create table cs_base.deleted_works (
    source_id integer not null,
    paper_id varchar not null
);

-- At most one row: whose peers were sampled from OpenAlex, and how. Each peer is a source in the ledger.
create table cs_base.peer_sample (
    author_id varchar not null,
    orcid varchar,
    institutions varchar not null,
    size integer not null,
    seed integer not null,
    description varchar not null
);

-- The further indicators that were added, and the one whose percentile scores a benchmark's papers.
create table cs_base.indicators (
    indicator varchar not null
);

alter table cs_base.benchmarks add column indicator varchar;
