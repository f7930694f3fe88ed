-- One row per benchmark, group of papers, paper age and citation count: how many peers have fewer
-- citations and as many.
select
    benchmark,
    age,  -- The paper's age in years; 1 is the year of publication.
    citations,  -- Citations received up to that age.
    below,  -- The peers with fewer citations at this age.
    level as papers,  -- The peers with exactly this count at this age.
    label as paper_group,  -- The values that the peers share, in a benchmark with --within.
    group_id  -- A number that stands for that group; 0 in a benchmark without groups.
from v1.paper_ranks
join cs_derived.benchmark_keys using (benchmark)
left join cs_derived.group_labels using (benchmark_key, group_id)
