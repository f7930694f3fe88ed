-- One row per author in the cohort and career age: their record as it stood at the end of that year.
-- A measure is NULL if it needs a count that is unknown.
with summaries as (
    select
        scholar_key,
        year,
        count(columns('^pub_(cit|rp)_(cumulative|yearly)$')) as "\0_known",
        min(columns('^pub_(cit|rp)_(cumulative|yearly)$')) as "\0_min",
        -- Decimals add up exactly, in any order.
        avg(cast(columns('^pub_(cit|rp)_(cumulative|yearly)$') as decimal(18, 8))) as "\0_mean",
        max(columns('^pub_(cit|rp)_(cumulative|yearly)$')) as "\0_max",
        sum(pub_cit_yearly) as yearly_citations,
        g_index(list(pub_cit_cumulative)) as g_index
    from paper_measures
    join cs_derived.authored using (paper_key)
    where in_record and scholar_key in (select scholar_key from cohort_authors)
    group by scholar_key, year
),

-- In the first year, that year's papers are all of them.
latest_work as (
    select scholar_id, age, p5_percentile
    from v1.scholar_future_percentiles
    where benchmark = $benchmark and age = from_age + 1
    union all
    select scholar_id, age, p5_percentile
    from v1.scholar_percentiles
    where benchmark = $benchmark and age = 1
)

select
    scholar_key,
    age,
    year,
    citations as aut_cit_cumulative,
    case when pub_cit_yearly_known = papers then yearly_citations end as aut_cit_yearly,
    citations / age as aut_cit_peryear,
    citations / nullif(papers, 0) as aut_cit_perpaper,
    papers as aut_npub_cumulative,
    papers - lag(papers, 1, 0) over (partition by scholar_key order by age) as aut_npub_yearly,
    h_index as aut_h_index,
    case when pub_cit_cumulative_known = papers then g_index end as aut_g_index,
    careers.p5_percentile as aut_rprp5_cumulative,
    latest_work.p5_percentile as aut_rprp5_yearly,
    case when pub_cit_cumulative_known = papers then columns('^pub_cit_cumulative_m.*') end as "\0",
    case when pub_cit_yearly_known = papers then columns('^pub_cit_yearly_m.*') end as "\0",
    case when pub_rp_cumulative_known = papers then columns('^pub_rp_cumulative_m.*') end as "\0",
    case when pub_rp_yearly_known = papers then columns('^pub_rp_yearly_m.*') end as "\0"
from v1.scholar_percentiles as careers
join cs_derived.kept_scholars using (scholar_id)
left join latest_work using (scholar_id, age)
left join summaries using (scholar_key, year)
where benchmark = $benchmark and year <= $through and scholar_key in (select scholar_key from cohort_authors)
