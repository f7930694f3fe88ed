-- One row per authorship as loaded, of ranked scholars and their co-authors alike. `author` is the
-- same for every spelling of a scholar's id. A paper that is excluded from a record keeps its number
-- of authors.
-- stored: no
select
    authorships.source_id,
    papers.paper_key,
    case
        when disowned.paper_key is not null then concat('a namesake of ', scholars.scholar_id)
        else coalesce(scholars.scholar_id, authorships.scholar_id)
    end as author,
    roster.scholar_id is null and exists (select 1 from cs_base.scholar_rows) as is_unlisted
from cs_base.authorship_rows as authorships
join cs_derived.paper_id_lookup as papers on papers.name = authorships.paper_id
join cs_derived.scholar_id_lookup as names on names.name = authorships.scholar_id
left join cs_derived.kept_scholars as scholars using (scholar_key)
left join (select distinct scholar_id from cs_base.scholar_rows) as roster
    on roster.scholar_id = scholars.scholar_id
left join cs_derived.disowned_papers as disowned
    on disowned.scholar_key = names.scholar_key and disowned.paper_key = papers.paper_key
anti join cs_derived.superseded_rows as superseded
    on superseded.source_id = authorships.source_id and superseded.line = authorships.line
