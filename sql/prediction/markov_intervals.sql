-- One row per scholar: the Markov model's interval for S_P5.
select subject_id, low, high
from cs_results.percentile_forecasts
where benchmark = $benchmark and task = 'scholar' and horizon = $horizon
