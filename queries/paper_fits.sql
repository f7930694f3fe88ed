-- Each paper's fitted parameters and ultimate impact, sound fits first. It needs `citesql fit`.
--
-- The model cannot describe a second act, so such a paper also has its sleeping-beauty coefficient
-- and year of awakening.
--
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
with fits as materialized (
    select *
    from v1.paper_fits
    join cs_derived.papers_with_standard_columns using (paper_id)
    where
        ($paper is null or paper_id = $paper)
        and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
),

second_acts as (
    select paper_key, published, beauty_by_age(totals)[-1] as beauty
    from cs_derived.paper_histories
    semi join (select paper_key from fits where status = 'second act') as revived using (paper_key)
    where first_age = 1
)

select
    paper_id,
    status,
    age,
    citations,
    ultimate_impact,
    ultimate_low,
    ultimate_high,
    impact_time,
    fitness,
    immediacy,
    longevity,
    title,
    second_acts.beauty.coefficient as sleeping_beauty,
    published + second_acts.beauty.awakening_age - 1 as awakening_year
from fits
left join second_acts using (paper_key)
order by status <> 'ok', ultimate_impact desc nulls last, paper_id
