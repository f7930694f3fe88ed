-- Papers ranked by further indicators, such as PageRank. It needs `citesql indicator add`.
--
-- Shows each of the benchmark's papers at its current age, best first. With --age, all at that age.
-- With --paper, that one paper age by age. --paper and --scholar also rank outsiders.
--
-- $benchmark text = all: The peer group.
-- $indicator text: Only this indicator.
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $age integer: One age; 1 is the year of publication.
with chosen as (
    select indicator, paper_id, age, value, percentile, peers, awakening_year, papers.title, year, is_member, benchmark
    from v1.paper_indicators
    left join (select paper_id, title from cs_derived.paper_columns) as papers using (paper_id)
    where
        benchmark = $benchmark
        and ($indicator is null or indicator = $indicator)
        and ($paper is null or paper_id = $paper)
        and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
        and (is_member or $paper is not null or $scholar is not null)
        and ($age is null or age = $age)
        and ($age is not null or $paper is not null or year = (select last_year from cs_derived.calendar))
    union all by name
    select error('That indicator was not added; `citesql indicator list` shows which were.') as age
    where $indicator is not null and not exists (select 1 from cs_base.indicators where indicator = $indicator)
)

select * from chosen
order by indicator, case when $paper is not null then age end, percentile desc, value desc, paper_id
