-- One row per age: the papers that nine in ten of these scholars do not exceed at that career age,
-- and the citations of a weak, a middling and the best paper of theirs at that paper age.
with output as (
    select age, quantile_disc(papers, 0.9) as papers
    from v1.scholar_percentiles
    where benchmark = $benchmark and scholar_id in (select unnest($scholars))
    group by age
),

impact as (
    select age, quantile_disc(citations, 0.1) as weak, quantile_disc(citations, 0.5) as middling, max(citations) as best
    from v1.paper_citations
    where paper_id in (select paper_id from v1.authorships where in_record and scholar_id in (select unnest($scholars)))
    group by age
)

-- Totals never fall, and one citation makes the h-index 1.
select
    age,
    max(papers) over so_far as papers,
    greatest(max(weak) over so_far, 1) as weak,
    greatest(max(middling) over so_far, 1) as middling,
    greatest(max(best) over so_far, 1) as best
from output
left join impact using (age)
window so_far as (order by age)
order by age
