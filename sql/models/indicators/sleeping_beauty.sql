-- How long and how deeply a paper slept before its best year so far, with the year of its awakening.
with ages as (
    select
        paper_key,
        published,
        cast(unnest(generate_series(1, last_age)) as integer) as age,
        unnest(beauty_by_age(totals)) as beauty
    from cs_derived.paper_histories
    where first_age = 1
)

select
    paper_key,
    age,
    published + age - 1 as year,
    beauty.coefficient as value,
    published + beauty.awakening_age - 1 as awakening_year
from ages
