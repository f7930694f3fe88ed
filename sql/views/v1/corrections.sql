-- One row per paper that the user has excluded, included or given another year.
select
    paper_id,  -- The paper's id.
    scholar_id,  -- The scholar whose record it is taken out of. NULL if the change holds for everyone.
    change,  -- 'excluded', 'included', or such as 'year 2011 instead of 2010'.
    reason,  -- The reason that was given.
    title,  -- The paper's title when it was corrected.
    made_at as corrected_at,  -- When the correction was made, in UTC.
    is_applied  -- False while it matches no loaded paper, or none of that scholar's.
from cs_derived.applied_corrections
