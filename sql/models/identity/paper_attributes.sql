-- One row per filled cell of a further column of papers, as loaded.
-- stored: no
select source_id, line, id, name, value from cs_base.attributes where entity = 'paper'
