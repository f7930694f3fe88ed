-- stored: no
select 1 as benchmark_key, paper_key from cs_derived.kept_papers where not has_members
union all
{% if entity == "paper" %}
select 1, paper_key from cs_derived.members where has_members
{% else %}
select distinct 1, paper_key from cs_derived.authored semi join cs_derived.members using (scholar_key) where has_members
{% endif %}
