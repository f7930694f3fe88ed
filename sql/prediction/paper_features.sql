-- One row per paper of the cohort and age: the 15 measures of Tian and Ipeirotis's Table S2. An
-- author measure is the mean over the paper's authors in the benchmark, in the same calendar year.
with authors as (
    select
        subject_id,
        year,
        aut_cit_cumulative,
        aut_cit_yearly,
        aut_npub_cumulative,
        aut_npub_yearly,
        aut_cit_perpaper,
        aut_h_index,
        aut_g_index,
        pub_cit_cumulative_max as aut_maxcit_pub,
        aut_rprp5_cumulative,
        aut_rprp5_yearly
    from cohort_authors
    join scholar_measures using (scholar_key)
),

-- Decimals add up exactly, in any order.
means as (
    select
        subject_id,
        year,
        case when count(columns('^aut_.*')) = count(*) then avg(cast(columns('^aut_.*') as decimal(20, 8))) end as "\0"
    from authors
    group by subject_id, year
)

select subject_id, age, columns('^pub_.*'), columns('^aut_.*')
from cohort
join (select paper_key, paper_id as subject_id from cs_derived.kept_papers) as papers using (subject_id)
join paper_measures using (paper_key)
left join means using (subject_id, year)
