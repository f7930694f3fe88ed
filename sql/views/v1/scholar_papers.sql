-- One row per benchmark, scholar, career age and paper of theirs so far: what the paper adds to
-- p5_score. Filter it on benchmark and scholar_id, since it is large.
with parts as (
    select * exclude (year), unnest(generate_series(year, through)) as year
    from cs_derived.paper_scores
),

records as (
    select
        benchmark,
        scholar_id,
        careers.age,
        year,
        careers.papers,
        aggregate,
        settling_age,
        paper_key,
        paper_id,
        authored.published,
        careers.is_scored,
        parts.age as scored_at_age,
        parts.citations,
        parts.peers,
        parts.score / 1e17 as percentile,
        parts.part
    from cs_derived.career_scores as careers
    join cs_derived.kept_scholars using (scholar_key)
    join cs_derived.authored using (scholar_key)
    join (select paper_key, paper_id from cs_derived.kept_papers) as ids using (paper_key)
    join cs_derived.benchmark_options using (benchmark_key)
    left join parts using (benchmark, scholar_id, paper_key, year)
    where in_record and authored.published <= year
),

weighted as (
    select
        *,
        case
            when not is_scored then null
            when aggregate = 'sum' then 1
            when aggregate = 'mean' then 1 / papers
            when count(part) over record < papers then null
            -- A median is its middle paper, or half of each of the middle two.
            else greatest(1 - abs(row_number() over by_part - (papers + 1) / 2), 0)
        end as weight
    from records
    window
        record as (partition by benchmark, scholar_id, age),
        by_part as (partition by benchmark, scholar_id, age order by part, paper_id)
)

select
    benchmark,
    scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper, or of the benchmark's clock. Leave does not count.
    paper_id,
    year,  -- The calendar year at that career age.
    cast(published as integer) as published,  -- The paper's year of publication.
    scored_at_age,  -- The paper's age when it is scored; for a mean, median or max, the last used.
    citations,  -- Its citations at that age. Those with 0 are the score's uncited papers.
    percentile,  -- The paper's score: by default its percentile by citations at that age.
    peers,  -- The papers that it was ranked among at that age.
    {{ wilson_low("percentile", "peers") }} as percentile_low,  -- The lower end of its 95% Wilson interval.
    {{ wilson_high("percentile", "peers") }} as percentile_high,  -- The upper end of that interval.
    part / 1e17 * weight as contribution,  -- What it adds to p5_score; NULL if unknown.
    coalesce(scored_at_age, year - published + 1) < coalesce(settling_age, 5)
        as is_provisional  -- Whether it is scored at an age under 5, or under 10 for p10.
from weighted
