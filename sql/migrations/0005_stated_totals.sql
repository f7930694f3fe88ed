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
