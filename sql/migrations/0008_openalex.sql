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
