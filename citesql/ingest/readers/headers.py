"""Finding a plain table's header among the first rows of a grid."""

from collections import Counter

from citesql.errors import CitesqlError
from citesql.ingest.readers import values
from citesql.ingest.readers.columns import KNOWN_KEYS, Columns, interpret, key_of, tidy
from citesql.ingest.readers.grid import Grid, Row, filled_width
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import NotATable, Question


def find_header(grid: Grid, options: ReadOptions) -> tuple[int, Columns]:
    """The row with the most known names. Whatever stands above it is a title."""
    if not grid.head:
        raise NotATable("is empty.")
    rows = [Row(0, options.header)] if options.header else grid.head
    if all(len(row.cells) == 1 and values.person_id(row.cells[0]) for row in rows):
        rows = [Row(0, ["scholar_id"])]  # A bare list of ORCIDs is a roster.
    if not options.renames:
        rows = [row for row in rows if not KNOWN_KEYS.isdisjoint(map(key_of, row.cells))] or rows
    candidates = [(row, interpret(row.cells, options)) for row in rows]
    row, columns = max(
        candidates,
        key=lambda pair: (
            bool(pair[1].table),
            pair[1].recognised - len(pair[1].by_year),
            filled_width(pair[0].cells),
        ),
    )
    if not columns.table:
        _refuse_late_json(grid)
        found = ", ".join(cell[:30] for cell in row.cells[:12])
        raise NotATable(
            f"has the columns {found}, which make none of the tables: papers (paper_id, year), "
            "scholars (scholar_id), authorships (paper_id, scholar_id), citations (paper_id, year, "
            "citations) or references (citing_id, cited_id). Map them as in --columns "
            "paper_id=Key,year=Jahr or, if there is no header, list them as in --columns paper_id,year."
        )
    _refuse_rivals(f"{grid.name}, line {row.line or 1}", columns)
    return row.line, columns


def _refuse_late_json(grid: Grid) -> None:
    for row in grid.head[1:]:
        if row.cells[0].startswith('{"'):
            raise NotATable(
                f"has JSON from line {row.line}, under other text. Delete all that is not JSON."
            )


def _refuse_rivals(where: str, columns: Columns) -> None:
    """Position never decides between two columns that could give the same thing."""
    spelled = [cell.replace("<", "before").replace(">", "after") for cell in columns.header]
    used = {key_of(spelled[index]) for index in (*columns.known.values(), *columns.count_columns)}
    # Columns that are used clash even if only their punctuation differs.
    names = [key_of(cell) if key_of(cell) in used else tidy(cell) for cell in spelled]
    times = Counter(names)
    for cell, name in zip(spelled, names, strict=True):
        if tidy(cell) and times[name] > 1:
            raise CitesqlError(
                f"{where}: two columns are called {tidy(cell)}. Rename or delete one."
            )
    if columns.rivals:
        first, second = (columns.header[index].strip() for index in columns.rivals)
        raise Question(
            f"{where}: the columns {first} and {second} may not both be yearly counts. If one is "
            f'a total, say so as in --columns "total={second}". If not, name them alike.'
        )
