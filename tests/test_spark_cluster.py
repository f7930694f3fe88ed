"""The command on executors of their own, with an OpenAlex snapshot that has one enormous paper."""

import gzip
import json
import random
from collections import defaultdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from on_spark import CONF, ENVIRONMENT, FITS, VIEWS, assert_same, needs_spark, written

import citesql

pytestmark = needs_spark

AUTHORS, CITATIONS = 5_000, 300_000
ODDLY_CITED, DELETED = 3000, [f"W{number}" for number in range(6007, 6015)]
# Spark's thresholds, scaled down with the data. At their defaults one task would take all of it.
SMALL_CLUSTER = {
    "spark.executor.memory": "1g",
    "spark.sql.shuffle.partitions": "6",
    "spark.sql.files.maxPartitionBytes": "512k",
    "spark.sql.autoBroadcastJoinThreshold": "256k",
    "spark.sql.adaptive.advisoryPartitionSizeInBytes": "256k",
    "spark.sql.adaptive.coalescePartitions.minPartitionSize": "128k",
    "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes": "512k",
    # Or a task could read what one input split held, whatever the keys.
    "spark.sql.adaptive.localShuffleReader.enabled": "false",
    "spark.eventLog.enabled": "true",
    "spark.eventLog.compress": "false",
    "spark.eventLog.rolling.enabled": "false",
}


def work(number, year, authors, cited, updated="2013-05-01", **more):
    return {
        "id": f"https://openalex.org/W{number}",
        "publication_year": year,
        "type": "article",
        "primary_topic": {"field": {"display_name": "AB"[number % 2]}},
        "authorships": [{"author": {"id": f"https://openalex.org/A{n}"}} for n in authors],
        "referenced_works": [f"https://openalex.org/W{n}" for n in cited],
        "counts_by_year": [{"year": 2012, "cited_by_count": 999}],
        "updated_date": updated,
    } | more


def current_works():
    rng = random.Random(3)
    ordinary = [
        work(
            n,
            2004 + n // 200,
            rng.sample(range(1, 600), rng.randint(0, 3)),
            [*rng.choices(range(1, n), k=rng.randint(0, 12)), 77777],
        )
        for n in range(2, 2000)
    ]
    return [
        work(1, 2004, range(300, 300 + AUTHORS), []),
        *ordinary,
        work(ODDLY_CITED, 2010, [], []),
    ]


def odd_citers():
    """OpenAlex counts the citations of the first three, but not a data set's or a deleted work's."""
    kinds = [{"is_xpac": True}, *[{"type": "erratum"}] * 2, *[{"type": "dataset"}] * 4, *[{}] * 8]
    return [work(6000 + n, 2011, [], [ODDLY_CITED], **kind) for n, kind in enumerate(kinds)]


def write_part(folder, works):
    Path(folder).mkdir(parents=True)
    lines = "".join(json.dumps(record) + "\n" for record in works)
    Path(folder, "part_000.gz").write_bytes(gzip.compress(lines.encode()))


def as_plain_tables(works):
    def bare(url):
        return url.rpartition("/")[2]

    tables = defaultdict(list)
    for record in works:
        paper, field = bare(record["id"]), record["primary_topic"]["field"]["display_name"]
        tables["papers"].append(
            {"paper_id": paper, "year": record["publication_year"], "field": field}
        )
        tables["authorships"] += [
            {"paper_id": paper, "scholar_id": bare(entry["author"]["id"])}
            for entry in record["authorships"]
        ]
        tables["references"] += [
            {"citing_id": paper, "cited_id": bare(cited)} for cited in record["referenced_works"]
        ]
    return {name: pa.Table.from_pylist(rows) for name, rows in tables.items()}


def test_snapshot_on_separate_executors_equals_duckdb_and_spreads_its_work(cli):
    works = current_works()
    outdated = [work(500, 1990, [9999], range(2, 400), updated="2011-01-01")]
    data_set = work(5000, 2010, [9998], range(2, 400), type="dataset")
    write_part("snap shot/data/works/updated_date=2011-01-01", outdated)
    write_part(
        "snap shot/data/works/updated_date=2013-05-01", [*works[:1500], data_set, *odd_citers()]
    )
    write_part(
        "snap shot/data/works/updated_date=2013-05-02",
        [work(1600, 2001, [], [3], "2012-01-01"), *works[1500:]],
    )
    write_part("snap shot/data/authors/updated_date=2013-05-01", [{"id": "A1", "works_count": 1}])
    Path("snap shot/data/works/manifest").write_text("{}")
    deletions = "".join(f"https://openalex.org/{id_},2013-06-01\n" for id_ in [*DELETED, "W404404"])
    Path("snap shot/data/works/deleted_ids.csv").write_text(f"work_id,deleted_date\n{deletions}")
    citers = {
        "citing_id": [f"x{n}" for n in range(CITATIONS)],
        "cited_id": ["W1"] * CITATIONS,
        "year": [2005 + n % 9 for n in range(CITATIONS)],
    }
    pq.write_table(pa.table(citers), "citers.parquet", row_group_size=20_000)
    Path("benchmarks.toml").write_text("[fields]\nwithin = 'field'\n")
    Path("events").mkdir()
    conf = CONF | SMALL_CLUSTER | {"spark.eventLog.dir": str(Path("events").resolve())}
    done = cli(
        *("spark", "build", "snap shot", "citers.parquet", "--output", "out"),
        *("--master", "local-cluster[2,1,1024]", "--benchmarks", "benchmarks.toml"),
        *("--self-citations", "exclude", "--m", 20),
        *(f"--conf={name}={value}" for name, value in conf.items()),
        env=ENVIRONMENT | {"SPARK_WORKER_DIR": str(Path("workers").resolve())},
    )
    assert "ranked through 2012" in done.stderr

    ranked = written("out", "paper_percentiles").filter("benchmark = 'all'")
    assert len(ranked.filter(f"paper_id in {tuple(DELETED)}")) == 0
    history = ranked.filter(f"paper_id = 'W{ODDLY_CITED}'").project("age, citations")
    assert sorted(history.fetchall()) == [(1, 0), (2, 3), (3, 3)]

    counted = {
        "citing_id": ["y1", "y2", "y3"],
        "cited_id": [f"W{ODDLY_CITED}"] * 3,
        "year": [2011] * 3,
    }
    citesql.load(as_plain_tables(works), "citers.parquet", pa.table(counted))
    citesql.set_self_citations("exclude")
    citesql.add_benchmark("fields", within="field")
    citesql.fit(m=20)
    # The authors of only the data set or an outdated record are counted as scholars, but not ranked.
    assert_same("out", "citesql.duckdb", VIEWS + FITS, without=["scholars"])
    set_aside = written("out", "data_problems").filter("kind = 'set aside by type'")
    assert sorted(set_aside["subject"].fetchall()) == [
        (f"W{n}",) for n in (5000, *range(6000, 6007))
    ]

    (log,) = Path("events").glob("app-*")
    events = [
        json.loads(line) for line in log.read_text().splitlines() if "ListenerTaskEnd" in line
    ]
    tasks = [event["Task Metrics"] for event in events if "Task Metrics" in event]
    assert {event["Task Info"]["Executor ID"] for event in events} == {"0", "1"}
    shuffled = [task["Shuffle Read Metrics"]["Total Records Read"] for task in tasks]
    assert max(shuffled) < CITATIONS / 2
    # Each citation paired with each author would be 1.5 billion rows.
    assert sum(shuffled) < 100 * CITATIONS
    assert max(task["Result Size"] for task in tasks) < 500_000
