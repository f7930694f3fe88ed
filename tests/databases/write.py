"""Write version_N.duckdb.xz with whichever citesql is importable: `python write.py N`.

Run it once for each new migration. The files of earlier versions are never written again.
"""

import io
import lzma
import sys
import tempfile
from pathlib import Path

import pandas as pd

import citesql

HERE = Path(__file__).resolve().parent


def build(db):
    from helpers import SMALL

    tables = SMALL | {
        "references.csv": "citing_id,cited_id,year\np4,007,2006\n",
        "wide.csv": "paper_id,year,funder,<2003,2003,2004,2005,2006\nw1,2001,Trust,4,1,0,2,1\n",
    }
    frames = {name: pd.read_csv(io.StringIO(text), dtype=str) for name, text in tables.items()}
    citesql.load(frames, db=db, last_year=2006)
    citesql.add_benchmark("nature", papers="venue = 'Nature'", db=db)
    citesql.run_sql("create table notes as select 'keep' as note", write=True, db=db)


if __name__ == "__main__":
    sys.path.append(str(HERE.parent))
    with tempfile.TemporaryDirectory() as folder:
        build(db := Path(folder, "old.duckdb"))
        (HERE / f"version_{sys.argv[1]}.duckdb.xz").write_bytes(lzma.compress(db.read_bytes()))
