-- The rows of v1.scholar_ranks, kept so that looking up one scholar need not rank everybody again.
-- An indicator is kept as its number in `indicators`, which is quicker to search than its name.
select
    benchmark_key,
    case indicator
{% for indicator in indicators %}
        when '{{ indicator }}' then {{ loop.index }}
{% endfor %}
    end as indicator,
    group_id, age, value, below, level, peers, percentile, peers_citations
from v1.scholar_ranks
join cs_derived.benchmark_keys using (benchmark)
