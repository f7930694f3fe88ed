-- Papers ranked by citations against a benchmark's papers at the same age.
--
-- Shows each of the benchmark's papers at its current age, best first. With --age, all at that
-- age. With --paper, that one paper age by age. --paper and --scholar also rank papers from
-- outside the benchmark, and an imported benchmark ranks them all.
--
-- $benchmark text = all: The peer group.
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $age integer: One age; 1 is the year of publication.
select
    paper_id,
    age,
    citations,
    percentile,
    percentile_low,
    percentile_high,
    peers,
    papers.title,
    standings.year,
    top_1_share,
    top_10_share,
    citation_ratio,
    paper_group,
    is_member,
    benchmark
from v1.paper_standings as standings
left join (select paper_id, title from cs_derived.paper_columns) as papers using (paper_id)
join cs_derived.benchmark_keys using (benchmark)
where
    benchmark = $benchmark
    and ($paper is null or paper_id = $paper)
    and ($scholar is null or paper_id in (
        select paper_id from v1.authorships where scholar_id = $scholar
    ))
    -- The same filter, on ids that the client has looked up: DuckDB applies only a constant filter
    -- before the ranking.
    and (getvariable('papers_of_scholar') is null or list_contains(getvariable('papers_of_scholar'), paper_id))
    and (is_member or is_imported or $paper is not null or $scholar is not null)
    and case
        when $age is not null then age = $age
        else $paper is not null or is_latest
    end
order by case when $paper is not null then age end, percentile desc nulls last, paper_id
