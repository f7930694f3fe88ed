"""Write a database with something of everything, and a benchmark file: `python write_full.py N`.

Run it once with each release. The database is saved as a snapshot, which is smaller.
"""

import contextlib
import lzma
import sys
import tempfile
from pathlib import Path

import citesql

HERE = Path(__file__).resolve().parent


def build(benchmark_file):
    import careers
    import made_exports

    tables = careers.tables()
    scholars = tables["scholars"] = tables["scholars"].head(12)
    links = tables["authorships"] = tables["authorships"].merge(scholars[["scholar_id"]])
    for name in ("papers", "citations"):
        tables[name] = tables[name][tables[name].paper_id.isin(links.paper_id)]
    papers = [
        made_exports.Paper(f"Paper {n}", 2005, {2006: n}, venue="V", volume=n) for n in range(3)
    ]
    Path("candidate.csv").write_text(made_exports.scopus(papers, 2005, careers.LAST + 1))
    citesql.load(tables, last_year=careers.LAST)
    citesql.load("candidate.csv", scholar="candidate")
    citesql.export_benchmark("tenured", benchmark_file)
    citesql.import_benchmark(benchmark_file, name="theirs")
    citesql.fit()
    for benchmark in ("all", "tenured"):
        citesql.study("prediction", benchmark=benchmark, task="paper", years=6, from_age=4)
    citesql.run_sql("create table notes as select 'keep' as note", write=True)


if __name__ == "__main__":
    sys.path.append(str(HERE.parent))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        build(benchmark_file := Path("peers.benchmark"))
        (snapshot,) = citesql.export("full.duckdb")
        for file in (snapshot, benchmark_file):
            packed = HERE / f"version_{sys.argv[1]}_{file.name}.xz"
            packed.write_bytes(lzma.compress(file.read_bytes()))
