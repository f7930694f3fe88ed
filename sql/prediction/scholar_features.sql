-- One row per scholar of the cohort and career age: the 21 measures of Tian and Ipeirotis's Table S3.
select
    subject_id,
    age,
    aut_cit_cumulative,
    aut_cit_yearly,
    aut_npub_cumulative,
    aut_npub_yearly,
    aut_h_index,
    aut_g_index,
    aut_cit_peryear,
    aut_rprp5_cumulative,
    aut_rprp5_yearly,
    columns('^pub_.*')
from cohort_authors
join scholar_measures using (scholar_key)
