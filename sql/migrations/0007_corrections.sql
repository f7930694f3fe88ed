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
