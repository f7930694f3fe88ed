-- name: added
select indicator from cs_base.indicators;

-- name: clear
delete from cs_base.indicators;

-- name: add
insert into cs_base.indicators select unnest(cast($names as varchar[]));

-- name: only_those_that_score
create view cs_base.indicators as select distinct indicator from cs_base.benchmarks where indicator is not null;

-- name: scored_by
select benchmark from cs_base.benchmarks where indicator = $name order by benchmark;

-- name: of_benchmark
select indicator from cs_base.benchmarks where benchmark = $benchmark and indicator is not null;

-- name: has_references
select count(*) > 0 from cs_derived.reference_counts where year is not null;

-- name: reach
-- How many have a value at some age, of all those that there were by the last year.
select
    (select count(distinct {{ entity }}_key) from cs_derived.{{ name }}),
{% if entity == "paper" %}
    (select count(*) from cs_derived.kept_papers where year <= last_year)
{% else %}
    (select count(*) from cs_derived.career_spans where first_year <= last_year)
{% endif %}
from cs_derived.calendar;

-- name: listing
select
    unnest($names) as indicator,
    unnest($entities) as ranks,
    unnest($are_added) as is_added,
    unnest($descriptions) as description;
