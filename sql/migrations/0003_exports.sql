-- Room for the exports of citation databases. An export is one database's record of some papers,
-- and merges with other copies of them; plain tables must agree with each other.
alter table cs_base.sources add column provider varchar;
alter table cs_base.sources add column is_export boolean default false;
alter table cs_base.sources add column export_year smallint;
-- The person whose papers these all are, and the one whom the file itself names.
alter table cs_base.sources add column owner varchar;
alter table cs_base.sources add column named_owner varchar;
-- Signs of a report cut short: the rows it says it has, or exactly the vendor's batch size.
alter table cs_base.sources add column stated_rows bigint;
alter table cs_base.sources add column is_full_batch boolean default false;

-- What tells two papers of one title apart, such as volume and page.
alter table cs_base.paper_rows add column locator varchar;
-- When the database last changed the record.
alter table cs_base.paper_rows add column updated timestamp;
-- The kind of work, if that is not ranked by default.
alter table cs_base.paper_rows add column minor_kind varchar;

alter table cs_base.authorship_rows add column line integer;

-- True if the lump is only the source's total less its years, and so may be mere discrepancy.
alter table cs_base.histories add column is_remainder boolean default false;
-- NULL if the entries stand on consecutive lines, from `line` on.
alter table cs_base.histories alter column lines drop not null;
