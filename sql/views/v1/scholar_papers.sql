-- One row per benchmark, scholar, career age and paper of theirs so far: what the paper adds to
-- p5_score. Filter it on benchmark and scholar_id, since it is large.
select
    benchmark,
    scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper, or of the benchmark's clock. Leave does not count.
    paper_id,
    year,  -- The calendar year at that career age.
    cast(published as integer) as published,  -- The paper's year of publication.
    scored_at_age,  -- The paper's age when it is scored; for a mean, median or max, the last used.
    citations,  -- Its citations at that age. Those with 0 are the score's uncited papers.
    score / 1e17 as percentile,  -- The paper's score: by default its percentile by citations at that age.
    peers,  -- The papers that it was ranked among at that age.
    {{ wilson_low("(score / 1e17)", "peers") }} as percentile_low,  -- The lower end of its 95% Wilson interval.
    {{ wilson_high("(score / 1e17)", "peers") }} as percentile_high,  -- The upper end of that interval.
    part / 1e17 * weight as contribution,  -- What it adds to p5_score; NULL if unknown.
    coalesce(scored_at_age, year - published + 1) < coalesce(settling_age, 5)
        as is_provisional  -- Whether it is scored at an age under 5, or under 10 for p10.
from cs_derived.weighted_parts
