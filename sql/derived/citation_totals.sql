-- One row per benchmark, group of papers and age, with the peers and their citations.
select
    benchmark_key,
    group_id,
    age,
    cast(sum(papers) as bigint) as peers,
    cast(sum(papers * citations) as bigint) as peers_citations
from cs_derived.citation_ranks
group by benchmark_key, group_id, age
