-- The share of papers in the top 1% and 10%, and their citation ratio, by any column of scholars.
--
-- A paper counts once in a row, however many of that row's scholars wrote it. Each is ranked at
-- its current age, or at --age. Papers tied at a threshold share the places left, so a row as good
-- as the benchmark has 0.01 and 0.10, and a citation_ratio of 1. Papers that have no rank at that
-- age are counted as unranked, and left out of the shares.
--
-- $by text = scholar_id: A column of scholars, such as department.
-- $benchmark text = all: The peer group.
-- $age integer: Rank every paper at this age; 1 is the year of publication.
-- $since integer: Only papers published in this year or later.
with units as (
    select
        scholar_id,
        name,
        is_incomplete,
        case
            when list_contains(json_keys(to_json(scholar)), lower($by))
                then json_extract_string(to_json(scholar), '/' || lower($by))
            else error(concat(
                'scholars have no column ', $by, '. Give --by one of ',
                array_to_string(json_keys(to_json(scholar)), ', '), '.'
            ))
        end as unit
    from v1.scholars as scholar
),

works as (
    select distinct unit, paper_id
    from units
    join cs_derived.kept_scholars using (scholar_id)
    join cs_derived.authored using (scholar_key)
    join cs_derived.kept_papers using (paper_key)
    cross join cs_derived.calendar
    where in_record and year between coalesce($since, year) and last_year - coalesce($age, 1) + 1
),

ranked as (
    select paper_id, top_1_share, top_10_share, citation_ratio, peers
    from v1.paper_standings
    where
        benchmark = $benchmark
        and peers > 0
        and case when $age is null then is_latest else age = $age end
),

-- Sums of decimals do not depend on the order of rows.
shares as (
    select
        unit,
        count(peers) as papers,
        avg(cast(top_1_share as decimal(18, 15))) as top_1_share,
        avg(cast(top_10_share as decimal(18, 15))) as top_10_share,
        avg(cast(citation_ratio as decimal(24, 15))) as citation_ratio,
        count(*) - count(peers) as unranked,
        min(peers) as fewest_peers
    from works
    left join ranked using (paper_id)
    group by unit
),

people as (
    select
        unit,
        case when lower($by) = 'scholar_id' then min(name) end as name,
        count(*) as scholars,
        bool_or(is_incomplete) as is_incomplete
    from units
    group by unit
)

select
    shares.unit, papers, top_1_share, top_10_share, citation_ratio, name,
    scholars, unranked, fewest_peers, is_incomplete
from shares
join people on people.unit is not distinct from shares.unit
order by top_10_share desc nulls last, papers desc, shares.unit
