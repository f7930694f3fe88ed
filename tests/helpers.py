from pathlib import Path

import duckdb

import citesql

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"

SMALL = {
    "papers.csv": """paper_id,year,title,venue
p1,2000,Café society,Nature
p2,2000,"Cells, and more",Cell
p3,2002,Third,Nature
p4,2004,Fourth,Cell
007,2005,Uncited,Cell
""",
    "scholars.csv": """scholar_id,name,tenured,interests
s1,Scholar One,true,Cell Biology
s2,Schölar Two,true,economics
s3,Scholar Three,false,genetics
""",
    "authorships.csv": "paper_id,scholar_id\np1,s1\np2,s2\np3,s1\np3,s2\np4,s3\n007,s3\n",
    "citations.csv": """paper_id,year,citations
p1,2000,1
p1,2001,4
p1,2006,2
p2,2003,1200
p3,2002,1
p3,2006,3
p4,2005,2
p4,2006,6
""",
}
RESULTS = ("papers", "scholars", "authorships", "paper_percentiles", "scholar_standings")


def write_tables(folder, tables):
    folder = Path(folder)
    for name, content in tables.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def load(files, folder="data", **options):
    """Write these files, and load all that their folder then holds."""
    return citesql.load(write_tables(folder, files), **options)


def rows(sql, db="citesql.duckdb"):
    """Rows as any DuckDB client sees them, without the UDFs."""
    with duckdb.connect(db, read_only=True) as con:
        return con.execute(sql).fetchall()


def results(db="citesql.duckdb", views=RESULTS):
    with duckdb.connect(db, read_only=True) as con:
        return {view: con.execute(f"from {view} order by all").fetchall() for view in views}


def history(paper, db="citesql.duckdb"):
    """A paper's known cumulative citations, by year."""
    return dict(rows(f"select year, citations from paper_citations where paper_id = '{paper}'", db))


def problems(db="citesql.duckdb"):
    return set(rows("select kind, subject from data_problems", db))


def current_careers():
    return rows(
        "select scholar_id, papers, citations from current_standings "
        "where benchmark = 'all' order by 1"
    )
