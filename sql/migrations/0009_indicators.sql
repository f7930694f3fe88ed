-- The further indicators that were added, and the one whose percentile scores a benchmark's papers.
create table cs_base.indicators (
    indicator varchar not null
);

alter table cs_base.benchmarks add column indicator varchar;
