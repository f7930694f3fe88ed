-- name: rescaled
select
    paper_key,
    ages.age,
    (ln(ages.age - 0.5) - immediacy) / longevity as rescaled_time,
    ln(1 + ages.citations / $m) / fitness as rescaled_citations
from fits
join cs_derived.paper_ages as ages using (paper_key)
where ages.age <= fits.age and fitness > 0;

-- name: bins
select
    round(rescaled_time * 4) / 4 + 0 as rescaled_time,
    count(*) as points,
    median(rescaled_citations) as rescaled_citations,
    phi(median(points.rescaled_time)) as universal_curve,
    quantile_cont(rescaled_citations, 0.25) as q1,
    quantile_cont(rescaled_citations, 0.75) as q3,
    rmse(list(rescaled_citations), list(phi(points.rescaled_time))) as rmse
from points
group by round(points.rescaled_time * 4) / 4 + 0
order by 1;

-- name: points
select paper_id, age, rescaled_time, rescaled_citations, phi(rescaled_time) as universal_curve
from points
join cs_derived.kept_papers using (paper_key)
order by paper_id, age;
