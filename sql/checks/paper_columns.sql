-- Two rows that give one paper different values in a further column.
{{ disputed_cells("paper", "cs_derived.paper_attributes", "cs_derived.paper_sources") }}
