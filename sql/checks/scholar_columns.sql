-- Two rows that give one scholar different values in a further column.
{{ disputed_cells("scholar", "cs_derived.scholar_attributes", "cs_base.sources") }}
