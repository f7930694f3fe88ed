-- What was loaded, file by file and unmerged, so that any file can be replaced or taken out.
create schema cs_base;

create table cs_base.migrations (
    version integer not null,
    name varchar not null,
    sha256 varchar not null,
    applied_at timestamp not null
);

create table cs_base.settings (
    name varchar not null,
    value varchar not null
);

create table cs_base.benchmarks (
    benchmark varchar not null,
    scholars_condition varchar,
    papers_condition varchar
);

-- The ledger: one row per table read, which is a file or a sheet of a workbook.
create table cs_base.sources (
    source_id integer not null,
    path varchar not null,
    sheet varchar,
    sha256 varchar not null,
    options varchar not null,
    layout varchar not null,
    row_count bigint not null,
    -- The years that have a column of their own, where the layout has such columns.
    first_year smallint,
    last_year smallint,
    loaded_at timestamp not null
);

create table cs_base.paper_rows (
    source_id integer not null,
    line integer not null,
    paper_id varchar not null,
    year smallint
);

create table cs_base.scholar_rows (
    source_id integer not null,
    line integer not null,
    scholar_id varchar not null
);

-- Every further column of papers and scholars, one row per filled cell.
create table cs_base.attributes (
    source_id integer not null,
    line integer not null,
    entity varchar not null,
    id varchar not null,
    name varchar not null,
    value varchar not null
);

create table cs_base.authorship_rows (
    source_id integer not null,
    paper_id varchar not null,
    scholar_id varchar not null
);

create table cs_base.reference_rows (
    source_id integer not null,
    line integer not null,
    citing_id varchar not null,
    cited_id varchar not null,
    year smallint
);

-- One paper's yearly counts in one source. The three lists run in parallel, in order of year.
create table cs_base.histories (
    source_id integer not null,
    line integer not null,
    paper_id varchar not null,
    years smallint[] not null,
    counts integer[] not null,
    lines integer[] not null,
    -- All citations before the source's first year, where it gives them.
    lump integer,
    total bigint not null,
    first_cited smallint,
    repeats_a_year boolean not null
);

-- What a reader left out or found odd.
create table cs_base.notes (
    source_id integer not null,
    kind varchar not null,
    subject varchar not null,
    action varchar not null
);
