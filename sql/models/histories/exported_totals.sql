-- One row per paper with its total on the day of export, which takes in part of the year after the
-- last. Empty unless some paper has only a total, with which the others must then be compared.
select paper_key, published, citations from cs_derived.totals_only
{% if db.has_rows("cs_derived.totals_only") %}
union all
select
    paper_key,
    published,
    cast(greatest(totals[last_age - first_age + 1] + coalesce(later.citations, 0), stated.citations) as integer)
from cs_derived.paper_histories
cross join cs_derived.calendar
left join cs_derived.stated_totals as stated using (paper_key)
left join (
    select paper_key, sum(citations) as citations
    from (
        -- Several copies of a paper may give the same year.
        select paper_key, year, max(citations) as citations
        from (
            select paper_key, unnest(years) + year_offset as year, unnest(counts) as citations
            from cs_base.histories
            join cs_derived.history_copies using (source_id, line)
            union all
            select cited_key, year, citations
            from cs_derived.reference_counts
            anti join cs_derived.history_copies on paper_key = cited_key
        ) as entries
        where year > (select last_year from cs_derived.calendar)
        group by paper_key, year
    ) as yearly
    group by paper_key
) as later using (paper_key)
where published + last_age - 1 = last_year
{% endif %}
