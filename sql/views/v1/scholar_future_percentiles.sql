-- One row per benchmark, member and pair of career ages: S_P5(age | from_age), which counts only
-- the papers published after from_age. A member with none scores 0 and stays in the ranking.
with counted as (
    select
        *,
        case when p5_score is not null then rank() over by_score - 1 end as below,
        count(*) over (by_score range current row) as level,
        count(p5_score) over (partition by benchmark, group_id, from_age, age) as peers
    from cs_derived.future_scores
    window by_score as (partition by benchmark, group_id, from_age, age order by p5_score nulls last)
),

ranked as (
    select *, {{ mid_rank("p5_score", "below", "level", "peers") }} as percentile from counted
)

select
    benchmark,
    scholars.scholar_id,
    from_age,  -- The career age after which papers count.
    age,  -- The career age at which they are scored.
    papers,  -- Papers published after from_age, up to age.
    p5_score,  -- The score of only those papers.
    percentile as p5_percentile,  -- S_P5(age | from_age), from 0 to 1.
    peers,  -- Members, of the same group, with a known score for these two ages.
    -- The lower end of its 95% Wilson interval.
    {{ wilson_low("percentile", "peers") }} as p5_percentile_low,
    {{ wilson_high("percentile", "peers") }} as p5_percentile_high  -- The upper end of that interval.
from ranked
join cs_derived.kept_scholars as scholars using (scholar_key)
