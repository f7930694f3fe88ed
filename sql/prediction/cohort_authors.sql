-- One row per subject of the cohort and member whose record gives its author features: a scholar
-- themselves, or each of a paper's authors.
with members as (
    select scholar_key, scholar_id
    from cs_derived.benchmark_scholars
    join cs_derived.benchmark_keys using (benchmark_key)
    join cs_derived.kept_scholars using (scholar_key)
    where benchmark = $benchmark
)

select subject_id, scholar_key
from cohort
join members on members.scholar_id = cohort.subject_id
where $indicator = 'scholar'
union all
select subject_id, scholar_key
from cohort
join cs_derived.kept_papers as papers on papers.paper_id = cohort.subject_id
join cs_derived.authored using (paper_key)
join members using (scholar_key)
where $indicator = 'paper' and authored.in_record
