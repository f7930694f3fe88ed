-- One row per paper with a known history and year ahead: the citations it is expected to have by
-- then. Empty until `citesql forecast` has run.
select
    papers.paper_id,  -- The paper's id.
    forecasts.year,  -- The calendar year; NULL in a row for ultimate impact.
    forecasts.age,  -- The paper's age in that year.
    -- The median forecast of its cumulative citations at the end of that year.
    -- NULL for an ultimate impact that paper_fits does not give.
    forecasts.citations,
    forecasts.low,  -- The lower end of the 80% interval.
    forecasts.high,  -- The upper end of the 80% interval.
    forecasts.model,  -- What made the forecast: wsb, regression or blend.
    -- Whether the interval comes from past outcomes of similar papers.
    -- If not, it rests on less similar papers or on the model alone.
    forecasts.is_calibrated
from cs_results.citation_forecasts as forecasts
join cs_derived.kept_papers as papers using (paper_key)
