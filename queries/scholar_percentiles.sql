-- Scholars ranked against a benchmark's members at the same career age.
--
-- Shows each member at their current career age, best first. With --age, every member at that
-- age. With --scholar, that one career age by age, whether or not they are a member. An imported
-- benchmark has no members here, so it shows everyone.
--
-- $benchmark text = all: The peer group.
-- $scholar text: One scholar's id or name.
-- $age integer: One career age; 1 is the year of the first paper, or of the benchmark's clock.
select
    scholar_id,
    name,
    age,
    p5_percentile,
    p5_percentile_low,
    p5_percentile_high,
    peers,
    citations_percentile,
    h_index_percentile,
    year,
    papers,
    citations,
    h_index,
    p5_score,
    top_1_share,
    top_10_share,
    citation_ratio,
    citations_percentile_low,
    citations_percentile_high,
    h_index_percentile_low,
    h_index_percentile_high,
    scholar_group,
    is_member,
    is_incomplete,
    benchmark,
    citations_peers,
    h_index_peers,
    is_estimated,
    age_counts_from
from v1.scholar_standings
join (select benchmark, is_imported from cs_derived.benchmark_keys) as keys using (benchmark)
where
    benchmark = $benchmark
    and case when $scholar is null then is_member or is_imported else scholar_id = $scholar end
    and case
        when $age is not null then age = $age
        else $scholar is not null or is_latest
    end
order by
    case when $scholar is not null then age end,
    p5_percentile desc nulls last,
    p5_score desc nulls last,
    scholar_id
