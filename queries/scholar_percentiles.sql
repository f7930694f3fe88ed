-- Scholars ranked against a benchmark's members at the same career age.
--
-- Shows each member at their current career age, best first. With --age, every member at that
-- age. With --scholar, that one career age by age, whether or not they are a member.
--
-- $benchmark text = all: The peer group.
-- $scholar text: One scholar's id or name.
-- $age integer: One career age; 1 is the year of the first paper.
select
    scholar_id,
    name,
    age,
    p5_percentile,
    peers,
    citations_percentile,
    h_index_percentile,
    year,
    papers,
    citations,
    h_index,
    p5_score,
    is_member,
    benchmark
from v1.scholar_standings
where
    benchmark = $benchmark
    and case when $scholar is null then is_member else scholar_id = $scholar end
    and case
        when $age is not null then age = $age
        else $scholar is not null or year = (select last_year from v1.corpus)
    end
order by
    case when $scholar is not null then age end,
    p5_percentile desc nulls last,
    p5_score desc nulls last,
    scholar_id
