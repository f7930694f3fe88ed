-- One row per benchmark, member and pair of career ages: the score, at the later age, of only the
-- papers published after the earlier one.
-- stored: no
with periods as (
    select
        benchmark_key,
        benchmark,
        scholar_key,
        earlier.age as from_age,
        earlier.year as from_year,
        later.age,
        later.year,
        later.is_covered and later.year <= scored_through as is_scored,
        later.papers - earlier.papers as papers
    from cs_derived.careers as earlier
    join cs_derived.careers as later using (scholar_key)
    join cs_derived.benchmark_scholars using (scholar_key)
    join cs_derived.benchmark_keys using (benchmark_key)
    where earlier.age < later.age
),

sums as (
    select
        periods.benchmark,
        periods.scholar_key,
        from_age,
        age,
        periods.papers,
        is_scored,
        coalesce(sum(cohorts.papers), 0) as known,
        sum(cohorts.score) as total,
        coalesce(null /* median of cohorts */) as middle
    from periods
    left join (select * from cs_derived.contributions where is_member) as cohorts
        on cohorts.benchmark = periods.benchmark
        and cohorts.scholar_key = periods.scholar_key
        and cohorts.published > periods.from_year
        and cohorts.year = periods.year
    group by periods.benchmark, periods.scholar_key, from_age, age, periods.papers, is_scored
)

select
    benchmark,
    uncited,
    coalesce(placed.group_id, 0) as group_id,
    scholar_key,
    from_age,
    age,
    papers,
    case when is_scored and known = papers then score_of(aggregate, total, middle, papers) end
        as p5_score
from sums
join cs_derived.benchmark_keys using (benchmark)
left join cs_derived.scholar_groups as placed using (benchmark_key, scholar_key)
