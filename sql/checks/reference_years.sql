-- Two rows that give one reference different years.
with dated as (
    select
        lists.source_id,
        citing.citing_key,
        lists.year,
        unnest(lists.cited) as cited,
        unnest(lists.lines) as line
    from cs_base.reference_lists as lists
    join cs_derived.citing_codes as citing
        on citing.source_code = lists.source_id * 4294967296 + lists.citing
    where
        lists.year is not null
        and not citing.has_one_list
        and exists (select 1 from cs_derived.reference_counts where years_differ)
),

compared as (
    select
        dated.*,
        codes.paper_key as cited_key,
        min(dated.year) over link <> max(dated.year) over link as years_differ
    from dated
    join cs_derived.cited_codes as codes
        on codes.source_code = dated.source_id * 4294967296 + dated.cited
    where codes.paper_key <> dated.citing_key
    window link as (partition by dated.citing_key, codes.paper_key)
)

select
    concat('the reference from ', citing.citing_id, ' to ', cited.paper_id) as subject,
    'year' as name,
    compared.source_id,
    compared.line,
    cast(compared.year as varchar) as value
from compared
join cs_derived.citing_names as citing using (citing_key)
join cs_derived.paper_keys as cited on cited.paper_key = compared.cited_key
where compared.years_differ
