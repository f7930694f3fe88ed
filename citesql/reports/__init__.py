"""What a committee reads: the report, as self-contained pages, and the review workbook."""
