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
    -- The years that the layout covers, where it says. No first year means each paper's whole life.
    first_year smallint,
    last_year smallint,
    -- The citation database it came from. An export is that database's record of some papers, and
    -- merges with other copies of them; plain tables must agree with each other.
    provider varchar,
    is_export boolean not null default false,
    export_year smallint,
    -- The person whose papers these all are, and the one whom the file itself names.
    owner varchar,
    named_owner varchar,
    -- Signs of a report cut short: the rows it says it has, or exactly the vendor's batch size.
    stated_rows bigint,
    is_full_batch boolean not null default false,
    loaded_at timestamp not null
);

create table cs_base.paper_rows (
    source_id integer not null,
    line integer not null,
    paper_id varchar not null,
    year smallint,
    -- From exports: what tells two papers of one title apart, such as volume and page; when the
    -- record was last changed; and its kind, if that is not ranked by default.
    locator varchar,
    updated timestamp,
    minor_kind varchar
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
    line integer,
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
    -- NULL if the entries stand on consecutive lines, from `line` on.
    lines integer[],
    -- All citations before the source's first year, where it gives them.
    lump integer,
    -- True if the lump is only the source's total less its years, and so may be mere discrepancy.
    is_remainder boolean not null default false,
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
