-- One row per correction that matches nothing in what is loaded now, and one for all those that apply.
-- stored: no
select
    'correction matches no paper' as kind,
    paper_id as subject,
    concat(
        'the correction "', change, '" of ', coalesce('"' || title || '"', paper_id), ' does nothing, since ',
        case
            when is_paper_found then concat('no file gives that paper to ', corrections.scholar_id)
            else 'no loaded paper is clearly that one'
        end
    ) as action,
    'if the paper is there under another id, correct that one; `citesql include` with this id forgets it' as cure,
    scholars.scholar_id
from cs_derived.applied_corrections as corrections
left join cs_derived.kept_scholars as scholars on scholars.scholar_id = corrections.scholar_id
where not is_applied
union all
select
    'corrected by you', 'the view corrections', concat(count(*), ' in force'),
    null, null
from cs_derived.applied_corrections
where is_applied
having count(*) > 0
