-- One row per benchmark, population and horizon: how each model of S_P5 did on the database's own
-- past, and which is used.
select
    benchmark,
    horizon,  -- As in forecast_coefficients.
    learned_from,  -- As in forecast_coefficients.
    markov_error,  -- The Markov model's RMSE over that of "no change"; NULL with too few precedents.
    simulation_error,  -- The same for the simulation of careers.
    model  -- Either markov or simulation: the one that erred less, unless --scholar-model chose.
from cs_results.forecast_contests
