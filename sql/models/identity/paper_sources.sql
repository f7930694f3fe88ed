-- One row per source that is not a roster. Models that pass over every paper read this, and not
-- cs_base.sources, so that an edited roster does not reach them.
select sources.*, priority
from cs_base.sources
join cs_derived.source_priorities using (source_id)
where layout <> 'scholars'
