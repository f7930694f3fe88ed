-- One row per benchmark, scholar, career age and paper of theirs so far: the paper's part in that
-- year, if it is known, and the weight that the part has in the career's score.
-- stored: no
{% set medians = db.uses("aggregate", "median") | map("literal") | join(", ") %}
with records as not materialized (
    select
        benchmark, scholar_id, paper_key, paper_id, authored.published,
        careers.age, careers.year, careers.papers, careers.is_scored, aggregate, settling_age
    from cs_derived.career_scores as careers
    join cs_derived.kept_scholars using (scholar_key)
    join cs_derived.authored using (scholar_key)
    join (select paper_key, paper_id from cs_derived.kept_papers) as ids using (paper_key)
    join cs_derived.benchmark_options using (benchmark_key)
    where in_record and authored.published <= careers.year
),

scored as not materialized (
    select records.*, parts.age as scored_at_age, parts.citations, parts.peers, parts.score, parts.part
    from records
    left join cs_derived.paper_scores as parts
        on parts.benchmark = records.benchmark and parts.scholar_id = records.scholar_id
        and parts.paper_key = records.paper_key and records.year between parts.year and parts.through
)

select *, case when not is_scored then null when aggregate = 'sum' then 1 else 1 / papers end as weight
from scored
{% if medians %}
where benchmark not in ({{ medians }})
-- Only a median needs the parts in order, and sorting them is most of the work.
union all
select
    *,
    -- A median is its middle paper, or half of each of the middle two.
    case
        when is_scored and count(part) over record = papers
            then greatest(1 - abs(row_number() over by_part - (papers + 1) / 2), 0)
    end as weight
from scored
where benchmark in ({{ medians }})
window
    record as (partition by benchmark, scholar_id, age),
    by_part as (partition by benchmark, scholar_id, age order by part, paper_id)
{% endif %}
