-- Whole careers, age by age, with how many peers each scholar is ahead of and level with.
--
-- They need not be members of the benchmark. A member is one of their own peers, and is counted
-- among those level with them. Age 1 begins in `first_year`, and years of leave do not count.
--
-- $scholar text[] required: A scholar's id or name. Give it once for each.
-- $benchmark text = all: The peer group.
with starts as (
    select scholar_id, coalesce(clocks.first_year, spans.first_year) as first_year
    from cs_derived.career_spans as spans
    join cs_derived.kept_scholars using (scholar_key)
    cross join cs_derived.benchmark_keys
    left join cs_derived.clock_starts as clocks using (benchmark_key, scholar_key)
    where benchmark = $benchmark and list_contains($scholar, scholar_id)
)

select
    scholar_id,
    name,
    age,
    year,
    p5_percentile,
    p5_percentile_low,
    p5_percentile_high,
    share_below,
    share_level,
    peers,
    cast(round(share_below * peers) as bigint) as peers_below,
    cast(round(share_level * peers) as bigint) as peers_level,
    peers - peers_below - peers_level as peers_above,
    papers,
    p5_score,
    citations,
    citations_percentile,
    citations_percentile_low,
    citations_percentile_high,
    citations_peers,
    h_index,
    h_index_percentile,
    h_index_percentile_low,
    h_index_percentile_high,
    h_index_peers,
    scholar_group,
    is_member,
    is_incomplete,
    is_latest,
    benchmark,
    is_estimated,
    age_counts_from,
    first_year
from v1.scholar_standings
join starts using (scholar_id)
where benchmark = $benchmark and list_contains($scholar, scholar_id)
order by list_position($scholar, scholar_id), age
