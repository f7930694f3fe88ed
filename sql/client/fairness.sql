-- name: paper_cells
select count(cell), count(*) - count(cell)
from (select $cell as cell from cs_derived.paper_details as loaded where year is not null);

-- name: scholar_cells
select count(cell), count(*) - count(cell)
from (
    select $cell as cell
    from cs_derived.scholar_details as loaded
    join cs_derived.career_spans as spans using (scholar_key)
);

-- name: uncounted_authors
-- One row if a fractional benchmark meets papers whose number of authors is unknown. It cannot do
-- without those of its members, or without any if it is imported.
select
    count(distinct paper_key),
    arg_min(paper_id, (members.scholar_key is null, paper_id)),
    bool_or(members.scholar_key is not null or is_imported)
from cs_derived.benchmark_keys
cross join cs_derived.authored
cross join cs_derived.calendar
join cs_derived.paper_keys using (paper_key)
left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
anti join cs_derived.author_counts using (paper_key)
where benchmark = $name and counting = 'fractional' and in_record and published <= last_year
having count(*) > 0;
