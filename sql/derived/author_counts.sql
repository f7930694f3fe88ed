-- One row per benchmark that counts fractionally, and paper whose number of authors is known.
-- after: cs_derived.benchmark_keys, v1.papers, cs_derived.paper_facts, cs_derived.paper_authors, cs_base.settings
select 0 as benchmark_key, cast(0 as bigint) as paper_key, 0 as authors
where false
/* author counts */
