-- Papers ranked by citations against a benchmark's papers at the same age.
--
-- Shows each of the benchmark's papers at its current age, best first. With --age, all at that
-- age. With --paper, that one paper age by age. --paper and --scholar also rank papers from
-- outside the benchmark.
--
-- $benchmark text = all: The peer group.
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $age integer: One age; 1 is the year of publication.
with chosen as (
    select paper_key, paper_id, title, members.paper_key is not null as is_member
    from (select paper_key, paper_id, title from cs_derived.paper_details) as papers
    left join (
        select paper_key
        from cs_derived.benchmark_papers
        join cs_derived.benchmark_keys using (benchmark_key)
        where benchmark = $benchmark
    ) as members using (paper_key)
    where
        ($paper is null or paper_id = $paper)
        and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
        and (members.paper_key is not null or $paper is not null or $scholar is not null)
)

select
    chosen.paper_id,
    age,
    ages.published + age - 1 as year,
    citations,
    percentiles.percentile,
    percentiles.peers,
    chosen.title,
    chosen.is_member,
    percentiles.benchmark
from chosen
join cs_derived.paper_ages as ages using (paper_key)
join v1.citation_percentiles as percentiles using (age, citations)
where
    percentiles.benchmark = $benchmark
    and case
        when $age is not null then age = $age
        else $paper is not null or ages.published + age - 1 = (select last_year from v1.corpus)
    end
order by
    case when $paper is not null then age end,
    percentiles.percentile desc nulls last,
    chosen.paper_id
