-- One row per benchmark, scholar and career age, for members and outsiders alike. Outsiders are
-- ranked against the members and change nobody's value.
with careers as (
    select
        benchmarks.benchmark,
        scholar_key,
        careers.age,
        year,
        careers.papers,
        careers.citations,
        careers.h_index,
        scores.p5_score,
        case when members.scholar_key is not null then 1 end as peer
    from cs_derived.scholar_scores as scores
    join cs_derived.careers using (scholar_key, year)
    join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
    left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
),

-- `peer * x` is NULL for an outsider or an unknown value, so counting it counts the peers.
counted as (
    select
        *,
        count(peer * p5_score) over (partition by benchmark, age order by p5_score nulls last) as p5_reached,
        count(peer * p5_score) over (partition by benchmark, age order by p5_score nulls last range current row) as p5_level,
        count(peer * p5_score) over (partition by benchmark, age) as peers,
        count(peer * citations) over (partition by benchmark, age order by citations nulls last) as citations_reached,
        count(peer * citations) over (partition by benchmark, age order by citations nulls last range current row) as citations_level,
        count(peer * citations) over (partition by benchmark, age) as citations_peers,
        count(peer * h_index) over (partition by benchmark, age order by h_index nulls last) as h_index_reached,
        count(peer * h_index) over (partition by benchmark, age order by h_index nulls last range current row) as h_index_level,
        count(peer * h_index) over (partition by benchmark, age) as h_index_peers
    from careers
)

select
    benchmark,
    scholars.scholar_id,
    age,  -- Career age in years; 1 is the year of the first paper.
    scholars.name,
    peer is not null as is_member,  -- Whether the scholar belongs to the benchmark.
    year,  -- The calendar year at that age.
    counted.papers,  -- Papers published so far.
    counted.citations,  -- Citations to those papers up to the end of that year; NULL if unknown.
    counted.h_index,  -- The h-index at the end of that year; NULL if unknown.
    p5_score,  -- The sum of the papers' percentiles at age 5, or at their age if younger; NULL if unknown.
    case when p5_score is not null then (p5_reached - p5_level / 2) / nullif(peers, 0) end
        as p5_percentile,  -- S_P5, from 0 to 1: p5_score ranked among members at this career age.
    case when citations is not null then (citations_reached - citations_level / 2) / nullif(citations_peers, 0) end
        as citations_percentile,  -- S_c, from 0 to 1: citations ranked among members at this career age.
    case when h_index is not null then (h_index_reached - h_index_level / 2) / nullif(h_index_peers, 0) end
        as h_index_percentile,  -- S_h, from 0 to 1: h_index ranked among members at this career age.
    peers,  -- Members with a known p5_score at this career age.
    citations_peers,  -- Members with known citations at this career age.
    h_index_peers  -- Members with a known h-index at this career age.
from counted
join (select scholar_key, scholar_id, name from cs_derived.scholar_details) as scholars using (scholar_key)
