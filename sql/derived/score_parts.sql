-- One row per benchmark, paper in a scholar's record and year in which its part in their score is
-- known. A settled part holds in every later year too, `through` the last. The unit is 1e-17.
-- stored: no
with running as (
    select
        * exclude (score),
        case paper_score
            when 'mean' then cast(sum(score) over so_far // age as bigint)
            -- On so many short windows, this is four times as fast as `median`.
            when 'median' then cast(list_median(list(score) over so_far) as bigint)
            else max(score) over so_far
        end as score
    from cs_derived.scored_ages
    where settling_age is null
    window so_far as (partition by benchmark, scholar_id, is_member, paper_key order by age)
    qualify count(*) over so_far = age
),

scored as (
    select *, age = settling_age as is_settled
    from cs_derived.scored_ages
    where settling_age is not null
    union all by name
    select running.*, hindsight as is_settled
    from running
    cross join cs_derived.calendar
    where not hindsight or published + age - 1 = calendar.last_year
)

select
    benchmark_key,
    benchmark,
    is_plain,
    scholar_key,
    scholar_id,
    is_member,
    paper_key,
    published,
    case when hindsight then published else published + age - 1 end as year,
    is_settled,
    case when is_settled then last_year else year end as through,
    age,
    citations,
    peers,
    score,
    case when counting = 'fractional' then score // author_counts.authors else score end as part
from scored
cross join cs_derived.calendar
left join cs_derived.author_counts using (benchmark_key, paper_key)
