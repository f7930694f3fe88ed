-- One row per paper, with every column that was loaded for it.
select
    paper_id,  -- The paper's id.
    year,  -- The year of publication.
    title,  -- The paper's title.
    venue,  -- The journal or conference.
    field,  -- The field of research.
    type,  -- The kind of work, such as article or review.
    doi,  -- The DOI, in lower case and without a prefix.
    author_count,  -- The number of authors, ranked or not.
    stated_citations  -- The total that its source states, on the day of export.
{% for name in db.further_columns("paper") %}
    , {{ name | identifier }}
{% endfor %}
from cs_derived.papers_with_columns
