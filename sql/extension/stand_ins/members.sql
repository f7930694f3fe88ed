-- The papers or scholars that were given as the peers.
select distinct
    coalesce({{ entity }}_key, error(concat(
        'The member ', coalesce(cast(members.{{ entity }}_id as varchar), 'NULL'),
        ' is not among the {{ "papers" if entity == "paper" else "authorships" }}. Leave it out.'
    ))) as {{ entity }}_key
from query_table(given_members) as members
left join cs_derived.kept_{{ entity }}s as kept
    on cast(kept.{{ entity }}_id as varchar) = cast(members.{{ entity }}_id as varchar)
where has_members
