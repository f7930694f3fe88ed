-- Each paper's cumulative citations at every age. Those from before its publication count at age 1.
with counted as (
    select
        cast(paper_id as varchar) as cited_id,
        {{ whole_number("year", limits.FIRST_YEAR, limits.LAST_YEAR, "'A year of citations to ', paper_id") }}
            as cited_in,
        {{ whole_number("citations", 0, limits.YEARLY_CITATIONS, "'A count of citations to ', paper_id") }} as received
    from query_table(given_citations)
),

cited as (
    select
        cited_id,
        list(cited_in) as years,
        list(cast(received as double)) as counts,
        max(cited_in) as latest,
        -- A bit for each year is far quicker than list_unique, which is left for the few that share one.
        bit_count(bit_or(cast(1 as bigint) << (cited_in % 62))) < count(*) as may_repeat
    from counted
    group by cited_id
),

matched as materialized (
    select
        case
            when paper_key is null then error(concat(
                'The citations name the paper ', coalesce(cited_id, 'NULL'), ', which is not among the papers. ',
                'Add it or leave its rows out; to narrow the peers, give members.'
            ))
            when may_repeat is not true then paper_key
            when list_unique(years) < len(years) then error(concat(
                'The citations have two rows for the paper ', cited_id, ' in one year. Add them up, or keep one.'
            ))
            else paper_key
        end as paper_key,
        year as published,
        greatest(latest, year) as latest,
        coalesce(years, [year]) as years,
        coalesce(counts, [0]) as counts
    from cited
    full join cs_derived.kept_papers on cited_id = cast(paper_id as varchar)
),

-- This reads every row, so that no filter of the caller's can skip a check.
reach as (
    select
        case
            when max(latest) < given_last_year then error(concat(
                'The last year cannot be ', given_last_year, ': the data reaches only ',
                max(latest), '.'
            ))
            -- current_date would need the extension icu, which R's client lacks.
            when given_last_year >= year(make_timestamp(epoch_us(now()))) then error(concat(
                'The last year cannot be ', given_last_year, ': that year is not over.'
            ))
            -- Always true. It makes DuckDB compute paper_key, where the checks are.
            when count(paper_key) >= 0
                then {{ whole_number("given_last_year", limits.FIRST_YEAR, limits.LAST_YEAR, "'The last year'") }}
        end as last_year
    from matched
)

select
    paper_key,
    published,
    1 as first_age,
    last_year - published + 1 as last_age,
    [
        cast(list_inner_product(counts, [cast(cited_in <= through as double) for cited_in in years]) as integer)
        for through in generate_series(published, last_year)
    ] as totals
from matched
cross join reach
where published <= last_year
