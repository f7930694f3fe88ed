-- One row per ranked scholar, with every column that was loaded for them.
select
    scholar_id,  -- The scholar's id.
    name,  -- The scholar's name.
    orcid,  -- The ORCID iD, without a prefix.
    openalex_id,  -- The OpenAlex author id, without a prefix.
    career_start,  -- The first year of the career, where one was loaded to correct the first paper's.
    tenured,  -- Whether the scholar has tenure.
    biology,  -- Whether the scholar is flagged as a biologist.
    interests,  -- Research interests, as text.
    field,  -- The scholar's field.
    is_incomplete  -- True if their export looks cut at the vendor's row limit, so papers are probably missing.
{% for name in db.further_columns("scholar") %}
    , {{ name | identifier }}
{% endfor %}
from cs_derived.scholars_with_columns
