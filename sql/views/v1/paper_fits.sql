-- One row per paper: the citation model fitted to its history. Empty until `citesql fit` has run.
select
    papers.paper_id,  -- The paper's id.
    fits.fitness,  -- How strongly the paper draws citations. It alone sets the ultimate impact.
    fits.immediacy,  -- The logarithm of the impact time in years; higher is slower.
    fits.longevity,  -- How slowly attention fades.
    -- The median forecast of all the citations it will ever have: m (exp(fitness) - 1).
    -- NULL unless the status is ok or few citations.
    fits.ultimate_impact,
    fits.impact_time,  -- The years it takes to spend half its novelty: exp(immediacy).
    fits.status,  -- One of ok, second act, not peaked, poor fit, too short, few citations and unknown. Rely only on ok.
    fits.ultimate_low,  -- The lower end of the model's own 80% interval for ultimate impact.
    fits.ultimate_high,  -- The upper end of that interval.
    fits.age,  -- The last age at which its citations are known.
    fits.citations  -- Its citations by that age.
from cs_results.paper_fits as fits
join cs_derived.kept_papers as papers using (paper_key)
