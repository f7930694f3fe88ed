-- One row per benchmark: `all`, the two that the scholars' columns imply, and the user's own,
-- which take the place of a built-in one of the same name.
-- stored: no
with keywords as (
    select 'biology|genetic|neuroscience|cell' as biology_words
),

built_in as (
    select 'all' as benchmark, cast(null as varchar) as scholars_condition
    union all
    select distinct 'tenured', 'tenured'
    from cs_derived.scholars_with_columns
    where tenured is not null
    union all
    select distinct
        'biology',
        concat('coalesce(biology, regexp_matches(lower(interests), ''', biology_words, '''))')
    from (select distinct biology, interests from cs_derived.scholars_with_columns) as scholars
    cross join keywords
    where biology is not null or regexp_matches(lower(interests), biology_words)
)

select benchmark, scholars_condition, true as is_built_in
from built_in
anti join cs_base.benchmarks using (benchmark)
union all by name
select *, false as is_built_in
from cs_base.benchmarks
