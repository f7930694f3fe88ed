-- What was odd in the input, and what was done about it.
--
-- $kind text: Only problems of this kind.
-- $scholar text: Only this scholar's problems, and those of their papers.
select source, kind, subject, action
from v1.data_problems
where
    ($kind is null or kind = $kind)
    and (
        $scholar is null
        or scholar_id = $scholar
        or (
            scholar_id is null
            and paper_id in (select paper_id from v1.authorships where scholar_id = $scholar)
        )
    )
order by kind, source, subject, action
