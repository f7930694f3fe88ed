-- One row per paper whose number of authors is known. Empty unless a benchmark divides by it.
-- after: cs_derived.benchmark_keys, v1.papers, cs_derived.paper_facts, cs_derived.paper_authors, cs_base.settings
select cast(0 as bigint) as paper_key, 0 as authors
where false
/* author counts */
