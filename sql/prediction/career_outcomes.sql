-- One row per scholar: their citations and h-index in $year, and what a straight line through the five
-- years up to $horizon years earlier would have given. A shorter career's line starts from 0.
with careers as (
    select
        scholar_id,
        year,
        citations,
        h_index,
        lead(citations, $horizon) over career as later_citations,
        lead(h_index, $horizon) over career as later_h_index,
        lead(year, $horizon) over career as later_year,
        case when age > 5 then 5 else greatest(year - spans.first_year + 1, 1) end as years,
        lag(citations, 5, 0) over career as earlier_citations,
        lag(h_index, 5, 0) over career as earlier_h_index
    from cs_derived.career_scores
    join (select scholar_key, scholar_id from cs_derived.kept_scholars) as scholars using (scholar_key)
    join (select scholar_key, first_year from cs_derived.career_spans) as spans using (scholar_key)
    window career as (partition by benchmark_key, scholar_key order by age)
)

select
    scholar_id as subject_id,
    later_citations as actual_citations,
    later_h_index as actual_h_index,
    citations + $horizon * (citations - earlier_citations) / years as line_citations,
    h_index + $horizon * (h_index - earlier_h_index) / years as line_h_index
from careers
where later_year = $year and year = $year - $horizon
