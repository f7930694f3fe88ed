-- One row per scholar, paper in their record and age of it at which its citations are known.
-- stored: no
with ages as (
    select
        scholar_key,
        histories.published,
        cast(unnest(generate_series(first_age, last_age)) as integer) as age,
        unnest(totals) as citations
    from cs_derived.paper_histories as histories
    join cs_derived.authored using (paper_key)
    where in_record
)

select scholar_key, published + age - 1 as year, age, citations from ages
