-- One row per row of forecast_coefficients and tier of current percentiles: how far the 80% interval
-- reaches from the forecast, before it is kept within 0 and 1.
select
    benchmark,
    task,  -- As in forecast_coefficients.
    horizon,  -- As in forecast_coefficients.
    learned_from,  -- As in forecast_coefficients.
    model,  -- As in forecast_coefficients.
    youngest,  -- As in forecast_coefficients.
    oldest,  -- As in forecast_coefficients.
    lowest,  -- The lowest current percentile of the tier.
    highest,  -- The percentile at which the next tier begins, or 1.
    below,  -- The distance down to `low`.
    above  -- The distance up to `high`.
from cs_results.forecast_models
