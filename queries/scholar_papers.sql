-- What each of a scholar's papers adds to their p5_score.
--
-- A paper adds its percentile at age 5. A younger one adds its percentile so far, and is marked
-- provisional. An uncited paper adds more than 0, because ties share a rank.
--
-- $scholar text required: The scholar's id or name.
-- $benchmark text = all: The peer group.
-- $age integer: The score at this career age instead of the current one.
with moment as (
    select careers.scholar_key, max(careers.year) as year
    from cs_derived.careers
    join cs_derived.scholar_keys using (scholar_key)
    where scholar_id = $scholar and ($age is null or age = $age)
    group by careers.scholar_key
),

scored as (
    select paper_key, published, least(moment.year - published + 1, 5) as age
    from cs_derived.authored
    join moment using (scholar_key)
    where in_record and published <= moment.year
)

select
    papers.paper_id,
    scored.published as year,
    scored.age as scored_at_age,
    ages.citations,
    percentiles.percentile,
    percentiles.percentile / sum(cast(percentiles.percentile as decimal(16, 15))) over () as share_of_score,
    papers.title,
    scored.age < 5 as is_provisional,
    percentiles.peers
from scored
join cs_derived.paper_details as papers using (paper_key)
left join (
    select * from cs_derived.paper_ages where paper_key in (select paper_key from scored)
) as ages
    on ages.paper_key = scored.paper_key and ages.age = scored.age
left join v1.citation_percentiles as percentiles
    on percentiles.benchmark = $benchmark
    and percentiles.age = scored.age
    and percentiles.citations = ages.citations
order by percentiles.percentile desc nulls last, papers.paper_id
