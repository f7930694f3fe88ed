-- One row: the prior behind paper_fits, learned from the corpus. Empty until `citesql fit` has run.
select
    m,  -- The model's constant: a new paper attracts citations as if it already had this many.
    fitness_shape,  -- The shape of the Gamma distribution of fitness.
    fitness_rate,  -- Its rate.
    immediacy_mean,  -- The mean of the normal distribution of immediacy.
    immediacy_sd,  -- Its standard deviation.
    log_longevity_mean,  -- The mean of the normal distribution of log longevity.
    log_longevity_sd,  -- Its standard deviation.
    correlation,  -- The correlation of immediacy and log longevity.
    overdispersion  -- A yearly count with mean n is taken to have the variance n + overdispersion * n^2.
from cs_results.citation_prior
