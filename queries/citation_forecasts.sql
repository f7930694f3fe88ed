-- Each paper's forecast citations with an 80% interval, most cited first. It needs `citesql forecast`.
--
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $year integer: Only this year's forecasts.
select
    paper_id,
    fits.citations as citations_so_far,
    forecasts.year,
    forecasts.age,
    forecasts.citations,
    low,
    high,
    model,
    is_calibrated,
    status,
    title
from v1.citation_forecasts as forecasts
join v1.paper_fits as fits using (paper_id)
join cs_derived.papers_with_standard_columns using (paper_id)
where
    ($paper is null or paper_id = $paper)
    and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
    and ($year is null or forecasts.year = $year)
order by citations_so_far desc, paper_id, forecasts.year nulls last
-- This limit is NULL, so it cuts nothing. It is here because it can raise the error even when there are
-- no rows.
limit (
    select case
        when $year is not null and count(*) = 0
            then error('No forecast is stored for that year. Run `citesql forecast` with other --horizons.')
    end
    from v1.citation_forecasts
    where year = $year
)
