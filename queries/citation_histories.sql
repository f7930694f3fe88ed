-- The yearly and cumulative citations of randomly chosen papers (Wang, Song and Barabási, Fig. 1A).
--
-- $papers integer = 200: How many papers.
-- $from_year integer: The earliest year of publication.
-- $to_year integer: The latest year of publication.
-- $seed integer = 1: The same seed gives the same papers.
-- $benchmark text = all: Only this benchmark's papers.
with chosen as (
    select paper_key, paper_id
    from cs_derived.kept_papers
    join cs_derived.benchmark_papers using (paper_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    semi join cs_derived.paper_histories using (paper_key)
    where benchmark = $benchmark and year between coalesce($from_year, year) and coalesce($to_year, year)
    qualify row_number() over (order by md5(concat($seed, ' ', paper_id))) <= $papers
)

select
    paper_id,
    published,
    age,
    published + age - 1 as year,
    case
        when age = 1 then citations
        when lag(age) over history = age - 1 then citations - lag(citations) over history
    end as yearly_citations,
    citations
from chosen
join cs_derived.paper_ages using (paper_key)
window history as (partition by paper_id order by age)
order by published, paper_id, age
