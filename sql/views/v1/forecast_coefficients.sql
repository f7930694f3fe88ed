-- One row per fitted model of the percentile forecasts. With p the current percentile, the forecast
-- is p + intercept + level * p + change * (p's change over two years), kept within 0 and 1.
select distinct
    benchmark,
    task,  -- What is forecast: paper (P_c), scholar (S_P5) or future (S_P5 of later work).
    horizon,  -- The years ahead.
    learned_from,  -- Whose past it follows: members, or everyone, which serves outsiders.
    model,  -- Either markov, or baseline, which has no change term.
    youngest,  -- The youngest current age that it serves.
    oldest,  -- The oldest; NULL for no limit.
    intercept,  -- The constant term.
    level,  -- The coefficient of the current percentile.
    change,  -- The coefficient of its change over two years.
    subjects as precedents  -- The papers or scholars whose past it was learned from.
from cs_results.forecast_models
