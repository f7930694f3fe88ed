-- Step 4, count again. One row per benchmark, indicator, group of scholars, career age and value that
-- any scholar has: how many members have it. v1.scholar_ranks turns these into S_P5, S_c and S_h.
-- stored: no
with entries as (
    select benchmark_key, indicator, group_id, age, value, peers as scholars
    from cs_base.imported_peers
    join cs_derived.benchmark_keys using (benchmark)
    where indicator <> 'paper_citations'
{% for indicator in indicators %}
    union all
    select
        benchmark_key, '{{ indicator }}', group_id, age, cast({{ indicator }} as double),
        case when is_member and {{ indicator }} is not null then 1 else 0 end
    from cs_derived.career_scores
    join cs_derived.benchmark_keys using (benchmark_key)
{% endfor %}
)

select benchmark_key, indicator, group_id, age, value, cast(sum(scholars) as bigint) as scholars
from entries
group by benchmark_key, indicator, group_id, age, value
