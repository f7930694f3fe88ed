{# DuckDB puts a macro's arguments in place of any column of the same name. So the public macros pass
   theirs on, to macros whose parameters no model has as a column. #}
{{ create }} citesql_rank_papers(given_papers, given_citations, given_last_year, given_members, has_members) as table
{{ with_models("v1.paper_standings", entity="paper") }}
select
    paper_id, age, year, citations, percentile, peers, percentile_low, percentile_high,
    top_1_share, top_10_share, citation_ratio, is_member
from cs_paper_standings;

{{ create }} citesql_rank_scholars(
    given_papers, given_citations, given_authorships, given_last_year, given_members, has_members
) as table
{{ with_models("v1.scholar_standings", entity="scholar") }}
select
    scholar_id, age, year, papers, citations, h_index, p5_score,
    p5_percentile, citations_percentile, h_index_percentile, peers, p5_percentile_low, p5_percentile_high,
    top_1_share, top_10_share, citation_ratio, is_member
from cs_scholar_standings;

{{ create }} citesql_rank_values(given_rows, given_value, given_group, given_membership) as table
{{ with_models("v1.scholar_ranks", entity="value") }}
select
    ranks.percentile,
    ranks.peers,
    {{ wilson_low("ranks.percentile", "ranks.peers") }} as percentile_low,
    {{ wilson_high("ranks.percentile", "ranks.peers") }} as percentile_high,
    valued.* exclude (cs_value, cs_group, cs_is_member)
from cs_valued_rows as valued
join cs_scholar_ranks as ranks
    on ranks.group_id is not distinct from valued.cs_group and ranks.value is not distinct from valued.cs_value;

-- One row per paper and age: its citations so far, and P_c among the papers of that age.
-- Give tables by name: papers(paper_id, year), citations(paper_id, year, citations) and, if only some
-- papers are the peers, members(paper_id). A year with no row of citations counts as 0.
{{ create }} paper_percentiles_of(papers, citations, last_year) as table
(select * from citesql_rank_papers(papers, citations, last_year, papers, false)),
(papers, citations, last_year, members) as table
(select * from citesql_rank_papers(papers, citations, last_year, members, true));

-- One row per scholar and career age, with S_P5, S_c and S_h. It also takes authorships(paper_id,
-- scholar_id) and, if only some scholars are the peers, members(scholar_id).
{{ create }} scholar_percentiles_of(papers, citations, authorships, last_year) as table
(select * from citesql_rank_scholars(papers, citations, authorships, last_year, authorships, false)),
(papers, citations, authorships, last_year, members) as table
(select * from citesql_rank_scholars(papers, citations, authorships, last_year, members, true));

-- A table's rows, each with the mid-rank percentile of a number among the members of its group:
-- percentiles_of('staff', grants, within := (department, grade), is_member := tenured)
{{ create }} percentiles_of(source, value, within := 0, is_member := true) as table
(select * from citesql_rank_values(source, value, within, is_member));
