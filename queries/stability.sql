-- How well a percentile at one age tells the percentile at a later one (Tian and Ipeirotis,
-- Figs. 6, 7, S2 and S6).
--
-- Pearson's correlation, and the regression of the later value on the earlier, over the members
-- that have both. The indicators are paper (P_c), scholar (S_P5), future (S_P5 of the work after
-- the earlier age), citations (S_c) and h_index (S_h). Under three cases give no figures.
--
-- $benchmark text = all: The peer group.
-- $indicator text[]: Only this indicator; repeat it for several.
-- $from_age integer[]: An earlier age; repeat it for several. Without it, 5, 10, 15, 20 and 25.
-- $age integer[]: A later age; repeat it for several. Without it, 10, 15, 20, 25 and 30.
-- $first_year integer: Only papers published, and careers begun, in this year.
with sums as (
    select
        indicator,
        from_age,
        age,
        count(*) as cases,
        regr_sxx(later, earlier) as sxx,
        regr_sxy(later, earlier) as sxy,
        regr_syy(later, earlier) as syy,
        regr_intercept(later, earlier) as intercept,
        count(*) >= 3 and min(earlier) < max(earlier) as has_line,
        min(later) < max(later) as later_varies
    from cs_derived.percentile_pairs
    where
        benchmark = $benchmark
        and ($indicator is null or list_contains($indicator, indicator))
        and list_contains(coalesce($from_age, [5, 10, 15, 20, 25]), from_age)
        and list_contains(coalesce($age, [10, 15, 20, 25, 30]), age)
        and ($first_year is null or first_year = $first_year)
    group by indicator, from_age, age
    union all by name
    select error('--indicator takes paper, scholar, future, citations or h_index.') as cases
    where not list_has_all(['paper', 'scholar', 'future', 'citations', 'h_index'], $indicator)
)

-- Rounding hides the last digits, which vary with the order of a float sum.
select
    indicator,
    from_age,
    age,
    cases,
    case when has_line and later_varies then round(sxy / sqrt(sxx * syy), 8) end as correlation,
    case when has_line then round(sxy / sxx, 8) end as slope,
    case when has_line then round(sqrt(greatest(syy - sxy * sxy / sxx, 0) / (cases - 2) / sxx), 8) end
        as standard_error,
    case when has_line then round(intercept, 8) end as intercept,
    $benchmark as benchmark
from sums
order by list_position(['paper', 'scholar', 'future', 'citations', 'h_index'], indicator), from_age, age
