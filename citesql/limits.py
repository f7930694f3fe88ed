"""The stated limits on input, all far above real use."""

FIRST_YEAR = 1500
LAST_YEAR = 2100
YEARLY_CITATIONS = 100_000_000
TOTAL_CITATIONS = 1_000_000_000
ROWS_ABOVE_HEADER = 50
COLUMNS = 2_000
LINE_CHARACTERS = 4_000_000
# A page of 200 OpenAlex works is one record of up to 10 million.
JSON_RECORD_CHARACTERS = 64_000_000
JSON_DEPTH = 500
