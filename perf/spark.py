"""Time and shuffle volume of `citesql spark build` on simulated OpenAlex snapshots, against DuckDB.

Spark runs in local mode on all cores. DuckDB loads and fits the same corpus as plain Parquet tables.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

import duckdb
from timing import PYTHON, Timed

CITESQL = (PYTHON, "-m", "citesql")
OPENALEX_WORKS = 510_000_000
PARTS = 4
# Works are numbered in order of year. Each has 3 authors and 6 references on average.
SIMULATE = """
    create macro chance(n, salt) as hash(n::bigint * 1000 + salt) / 2 ** 64;
    create table works as
    select
        n,
        2025 - least(floor(-14 * ln((n + 1) / {works})), 75)::integer as year,
        [
            abs(floor(n / 4 - {works} / 25 * chance(n, k) ** 2))::bigint
            for k in range(100, 101 + floor(5 * chance(n, 1))::integer)
        ] as authors,
        [
            floor(floor(n * chance(n, k) ** 0.4 / 50) * 50 + 50 * chance(n, k + 100) ** 4)::bigint
            for k in range(200, 200 + floor(25 * chance(n, 2) ** 2.8)::integer)
        ] as cited,
        'A study of ' || md5(n::varchar) || ' in ' || md5((-n)::varchar) as title,
        'Journal ' || hash(n) % 2000 as venue,
        'Field ' || hash(n) % 26 as field,
        '10.1000/x' || n as doi
    from range({works}) as numbers(n);
"""
RECORDS = """
    select
        'https://openalex.org/W' || n as id, doi, title, year as publication_year, 'article' as type,
        {'source': {'display_name': venue}} as primary_location,
        {'field': {'display_name': field}} as primary_topic,
        [
            {'author': {'id': 'https://openalex.org/A' || a, 'display_name': 'Author ' || a}}
            for a in authors
        ] as authorships,
        ['https://openalex.org/W' || c for c in cited] as referenced_works,
        '2025-06-01' as updated_date
    from works
"""
TABLES = {
    "papers": "select 'W' || n as paper_id, year, title, venue, field, doi from works",
    "authorships": "select 'W' || n as paper_id, 'A' || unnest(authors) as scholar_id from works",
    "references": "select 'W' || n as citing_id, 'W' || unnest(cited) as cited_id from works",
}


def simulate(folder: Path, works: int) -> None:
    parts, tables = folder / "snapshot/updated_date=2025-06-01", folder / "tables"
    parts.mkdir(parents=True)
    tables.mkdir()
    with duckdb.connect() as con:
        con.execute(SIMULATE.format(works=works))
        for part in range(PARTS):
            file = parts / f"part_{part}.gz"
            con.execute(f"copy ({RECORDS} where n % {PARTS} = {part}) to '{file}' (format json)")
        for name, rows in TABLES.items():
            con.sql(rows).write_parquet(str(tables / f"{name}.parquet"))


def on_spark(folder: Path) -> dict[str, float]:
    (events := folder / "events").mkdir()
    conf = {
        "driver.host": "127.0.0.1",
        "driver.memory": "6g",
        "ui.enabled": "false",
        "sql.shuffle.partitions": 2 * (os.cpu_count() or 1),
        "eventLog.enabled": "true",
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
        "eventLog.dir": events,
    }
    build = ("spark", "build", folder / "snapshot", "--output", folder / "out")
    options = [f"--conf=spark.{key}={value}" for key, value in conf.items()]
    cost = Timed([*CITESQL, *build, *options]).run()
    with next(events.glob("local-*")).open() as log:
        tasks = [json.loads(line) for line in log if "SparkListenerTaskEnd" in line[:40]]
    writes = [
        task["Task Metrics"]["Shuffle Write Metrics"] for task in tasks if "Task Metrics" in task
    ]
    return {
        "Spark, s": cost.seconds,
        "shuffled, MB": sum(write["Shuffle Bytes Written"] for write in writes) / 1e6,
        "output, MB": sum(path.stat().st_size for path in (folder / "out").rglob("*")) / 1e6,
        "all.benchmark, MB": (folder / "out/all.benchmark").stat().st_size / 1e6,
    }


def on_duckdb(folder: Path) -> dict[str, float]:
    steps = (("load", folder / "tables"), ("fit",))
    jobs = [Timed([*CITESQL, *step, "--db", folder / "corpus.duckdb"]) for step in steps]
    return {"DuckDB, s": sum(job.run().seconds for job in jobs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, nargs=2, default=[20_000, 300_000], metavar="N")
    small, large = parser.parse_args().works
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    figures = {}
    for works in (small, large):
        with tempfile.TemporaryDirectory() as folder:
            simulate(Path(folder), works)
            figures[works] = on_spark(Path(folder)) | on_duckdb(Path(folder))
    print(
        f"{'works':<20}{small:>12,}{large:>12,}{OPENALEX_WORKS:>16,} (a straight line through both)"
    )
    for name, first in figures[small].items():
        second = figures[large][name]
        estimate = second + (second - first) / (large - small) * (OPENALEX_WORKS - large)
        print(f"{name:<20}{first:>12,.1f}{second:>12,.1f}{estimate:>16,.0f}")


if __name__ == "__main__":
    main()
