-- Step 2, score papers. One row per benchmark, paper in a scholar's record and year in which its `part`
-- in their score is known. By default the part is the paper's P_c in that year. At age 5 it
-- `is_settled`: that one row stands for every year from `year` to `through`, the last year. Scores are
-- stored as P_c * 1e17, in integers, which add up exactly in any order, so ties stay ties.
-- stored: no
{% set oldest_age = db.oldest_scored_age %}
{% set is_scored_age %}
age <= {{ oldest_age }}
        and (settling_age is null or age = settling_age or (age < settling_age and not hindsight))
{%- endset %}
{% set each_age %}
scholar_key, scholar_id, paper_key, published,
        cast(unnest(generate_series(first_age, least(last_age, {{ oldest_age }}))) as integer) as age,
        unnest(totals[1:{{ oldest_age }} - first_age + 1]) as citations
{%- endset %}
with ranks as not materialized (
    select
        benchmark_key, benchmark, papers_grouped_by, paper_score, settling_age, hindsight, counting,
        group_id, age, citations, peers, cast(percentile * 1e17 as bigint) as score
    from v1.paper_ranks
    join cs_derived.benchmark_options using (benchmark)
    where
        percentile is not null
        and not uses_totals
{% if db.uses("paper_indicator") %}
        and paper_indicator is null
{% endif %}
        and {{ is_scored_age }}
),

records as not materialized (
    select scholar_key, scholar_id, paper_key, authored.published, first_age, last_age, totals
    from cs_derived.paper_histories
    join cs_derived.authored using (paper_key)
    join cs_derived.kept_scholars using (scholar_key)
    where authored.in_record and first_age <= {{ oldest_age }}
),

-- Each scholar's papers, with their cumulative citations at every age that can be scored.
ages as not materialized (
    select
        {{ each_age }}
    from records
),

-- A paper's P_c is that of its age and citation count.
ranked as not materialized (
    select * from ages join ranks using (age, citations) where papers_grouped_by is null
{% if db.uses("papers_grouped_by") %}
    union all by name
    select *
    -- Groups are joined first, or the planner may pair each paper with the ranks of every group.
    from (
        select
            benchmark_key, group_id,
            {{ each_age | indent(4) }}
        from records
        join cs_derived.paper_groups using (paper_key)
    ) as grouped_ages
    join ranks using (benchmark_key, group_id, age, citations)
{% endif %}
{% for benchmark in db.uses("paper_indicator") %}
    -- This benchmark takes the percentile of a further indicator in its place.
    union all by name
    select
        ages.*, benchmark_key, benchmark, paper_score, settling_age, hindsight, counting, peers,
        case when options.uncited = 'zero' and citations = 0 then 0 else cast(percentile * 1e17 as bigint) end as score
    from ages
    join cs_derived.paper_indicator_ranks using (paper_key, age)
    join cs_derived.benchmark_options as options using (benchmark)
    where
        benchmark = {{ benchmark | literal }}
        and indicator = {{ db.indicator_of(benchmark) | literal }}
        and percentile is not null
        and {{ is_scored_age }}
{% endfor %}
),

scored as (
    select *, age = settling_age as is_settled from ranked where settling_age is not null
{% if db.uses("paper_score", "mean", "median", "max") %}
    -- These scores take every age so far, and never settle.
    union all by name
    select running.*, hindsight as is_settled
    from (
        select
            * exclude (score),
            case paper_score
{% if db.uses("paper_score", "mean") %}
                when 'mean' then cast(cast(sum(score) over so_far as double) / age as bigint)
{% endif %}
{% if db.uses("paper_score", "median") %}
                -- On so many short windows, this is four times as fast as `median`.
                when 'median' then cast(list_median(list(score) over so_far) as bigint)
{% endif %}
{% if db.uses("paper_score", "max") %}
                when 'max' then max(score) over so_far
{% endif %}
            end as score
        from ranked
        where settling_age is null
        window so_far as (partition by paper_key, scholar_id, benchmark_key, benchmark order by age rows unbounded preceding)
        qualify row_number() over so_far = age
    ) as running
    cross join cs_derived.calendar
    where not hindsight or published + age - 1 = calendar.last_year
{% endif %}
{% if db.uses("uses_totals") %}
    -- The score `latest` is the percentile of a paper's total, and holds from its publication on.
    union all by name
    select
        benchmark_key, benchmark, counting, scholar_key, scholar_id, paper_key, published, age, citations, peers,
        cast(percentile * 1e17 as bigint) as score, true as hindsight, true as is_settled
    from (select *, last_year - published + 1 as age from cs_derived.paper_totals cross join cs_derived.calendar) as totals
    join cs_derived.authored using (paper_key, published)
    join cs_derived.kept_scholars using (scholar_key)
    join cs_derived.paper_groups using (paper_key)
    join cs_derived.benchmark_options using (benchmark_key)
    join v1.paper_ranks using (benchmark, group_id, age, citations)
    where uses_totals and in_record and percentile is not null
{% endif %}
)

select
    benchmark_key,
    benchmark,
    scholar_key,
    scholar_id,
    paper_key,
    published,
    case when hindsight then published else published + age - 1 end as year,
    is_settled,
    case when is_settled then (select last_year from cs_derived.calendar) else year end as through,
    age,
    citations,
    peers,
    score,
{% if db.uses("counting", "fractional") %}
    case when counting = 'fractional' then score // author_counts.authors else score end as part
from scored
left join cs_derived.author_counts using (benchmark_key, paper_key)
{% else %}
    score as part
from scored
{% endif %}
