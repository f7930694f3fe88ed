-- How each benchmark ranks. The two lists of columns are separated by commas.
alter table cs_base.benchmarks add column papers_within varchar;
alter table cs_base.benchmarks add column scholars_within varchar;
alter table cs_base.benchmarks add column counting varchar;
alter table cs_base.benchmarks add column uncited varchar;
alter table cs_base.benchmarks add column paper_score varchar;
alter table cs_base.benchmarks add column hindsight boolean;
alter table cs_base.benchmarks add column aggregate varchar;

-- Where an imported benchmark came from. Its members are not in this database.
create table cs_base.imports (
    benchmark varchar not null,
    path varchar not null,
    last_year integer not null,
    scholars bigint not null,
    papers bigint not null,
    self_citations varchar not null,
    is_simulated boolean not null
);

-- How many of its members had each value at each age. The indicator is paper_citations, or one of
-- a scholar's: p5_score, citations or h_index.
create table cs_base.imported_peers (
    benchmark varchar not null,
    indicator varchar not null,
    group_id bigint not null,
    age integer not null,
    value double not null,
    peers integer not null
);
