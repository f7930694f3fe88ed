-- One row per scholar whose first career year is stated.
select scholar_key, career_start from cs_derived.scholars_with_columns where career_start is not null
