"""Commands that are really killed, or really run out of room, leave the file wholly before or after.

CITESQL_KILLS=200 runs that many in each of the seeded tests, in place of a few.
"""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
from commands import CITESQL, exit_code_here, heeding_ctrl_c

import citesql
from citesql.db import database
from citesql.ingest.simulation import simulate

KILLS = int(os.environ.get("CITESQL_KILLS", "6"))
# Far beyond what any of these commands takes.
HUNG_AFTER = 90
COMMANDS = {
    "first load": ["load", "{data}", "--last-year", "2020"],
    "load": ["load", "{later}", "--last-year", "2024"],
    "migrate": ["migrate"],
    "refresh": ["refresh", "--last-year", "2015"],
    "fit": ["fit"],
    "forecast": ["forecast", "--horizons", "1"],
}
# Every table, so that a half-built one cannot hide behind the views. Times of day differ by run.
TABLES = """
select schema_name || '.' || table_name, list('"' || column_name || '"' order by column_index)
from duckdb_columns() semi join duckdb_tables() using (schema_name, table_name)
where data_type <> 'TIMESTAMP' and column_name not like '%_key' group by 1
"""
# The fingerprints take in when each file was loaded.
TIMELESS = {"cs_base.settings": "where name <> 'built_from'"}


def state(db):
    if not db.exists():
        return None
    with duckdb.connect(db, read_only=True) as con:
        con.execute("from current_standings").fetchall()
        return {
            table: con.execute(
                f"select count(*), sum(hash({', '.join(columns)})) from {table} {TIMELESS.get(table, '')}"
            ).fetchall()
            for table, columns in con.execute(TABLES).fetchall()
        }


def stop(process, signal_):
    """Send the signal, and fail if the command hangs, crashes or reports it as an error."""
    process.send_signal(signal_)
    try:
        said = process.communicate(timeout=HUNG_AFTER)[1]
    finally:
        process.kill()
    assert process.returncode in (0, 130, -signal_), said


@dataclass
class Scenario:
    words: list
    start: Path | None
    before: dict | None = None
    after: dict | None = None
    seconds: float = 0

    def prepare(self, folder):
        db = folder / "work.duckdb"
        if self.start:
            shutil.copy(self.start, db)
        return db

    def launch(self, db, preexec_fn=heeding_ctrl_c):
        command = [*CITESQL, *self.words, "--db", db]
        return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=preexec_fn)

    def assert_recovers(self, db):
        assert state(db) in (self.before, self.after)
        assert exit_code_here([*self.words, "--db", db]) == 0
        assert state(db) == self.after
        assert [path.name for path in db.parent.iterdir()] == [db.name]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashes")
    for name, table in simulate(60, seed=2).items():
        frame = table.to_pandas()
        is_later = frame.index >= len(frame) * (0.7 if name == "citations" else 1)
        for part, kept in (("data", frame[~is_later]), ("later", frame[is_later])):
            if len(kept):
                (folder / part).mkdir(exist_ok=True)
                kept.to_csv(folder / part / f"{name}.csv", index=False)
    loaded, outdated = folder / "loaded.duckdb", folder / "outdated.duckdb"
    citesql.load(folder / "data", db=loaded, last_year=2020)
    with duckdb.connect(shutil.copy(loaded, outdated)) as con:
        con.execute("delete from cs_base.settings where name = 'definitions'; drop view papers")
    known = {}

    def get(name):
        if name not in known:
            words = [
                word.format(data=folder / "data", later=folder / "later") for word in COMMANDS[name]
            ]
            known[name] = made = Scenario(
                words, {"first load": None, "migrate": outdated}.get(name, loaded)
            )
            db = made.prepare(tmp_path_factory.mktemp("undisturbed"))
            made.before, started = state(db), time.monotonic()
            with made.launch(db) as process:
                said = process.stderr.read()
            assert process.returncode == 0, said
            made.seconds, made.after = time.monotonic() - started, state(db)
            assert made.before != made.after
        return known[name]

    return get


@pytest.mark.parametrize("number", range(KILLS))
def test_killed_at_a_random_moment(scenario, tmp_path, number):
    chance = random.Random(number)
    round_, place = divmod(number, len(COMMANDS))
    command = scenario(list(COMMANDS)[place])
    db = command.prepare(tmp_path)
    with command.launch(db) as process:
        if (round_ + place) % 3 == 1:
            # The commit takes milliseconds, so aim at it: it starts when the log appears.
            while process.poll() is None and not any(tmp_path.glob("*.wal")):
                time.sleep(0.0005)
            time.sleep(chance.uniform(0, 0.05))
        else:
            time.sleep(command.seconds * chance.uniform(0.25, 1))
        stop(process, chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
    command.assert_recovers(db)


@pytest.mark.parametrize("number", range(KILLS))
def test_the_concurrent_load_is_never_torn_or_hung(scenario, tmp_path, number):
    """Only a first load builds on several connections at once."""
    command = scenario("first load")
    db = command.prepare(tmp_path)
    with command.launch(db) as process:
        assert process.stderr.readline().startswith("Reading")
        time.sleep(command.seconds * random.Random(number).uniform(0, 0.7))
        stop(process, (signal.SIGKILL, signal.SIGINT)[number % 2])
    assert state(db) in (None, command.after)
    if any(tmp_path.iterdir()):
        citesql.load(command.words[1], db=db, last_year=2020)
        assert state(db) == command.after
        assert list(tmp_path.iterdir()) == [db]


CTRL_C_ON_IMPORT = """
import os, signal, sys
from citesql.cli import main

def interrupt(event, details):
    if event == "import" and details[0] == "pandas.core.frame":
        os.kill(os.getpid(), signal.SIGINT)

sys.addaudithook(interrupt)
main()
"""


@pytest.mark.parametrize("name", ["migrate", "forecast"])
def test_ctrl_c_while_pandas_is_imported_is_obeyed(scenario, tmp_path, name):
    command = scenario(name)
    db = command.prepare(tmp_path)
    words = [sys.executable, "-c", CTRL_C_ON_IMPORT, *command.words, "--db", db]
    done = subprocess.run(words, timeout=HUNG_AFTER, preexec_fn=heeding_ctrl_c)
    assert done.returncode == 130
    assert state(db) == command.before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_load_fits_under_a_cap_on_memory(scenario, tmp_path):
    def cap():
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # Each core adds threads.
        resource.setrlimit(resource.RLIMIT_AS, (1_300_000_000, 1_300_000_000))

    command = scenario("first load")
    db = command.prepare(tmp_path)
    with command.launch(db, preexec_fn=cap) as process:
        said = process.stderr.read()
    assert state(db) == command.after, said


def test_a_thread_that_cannot_start_is_told_as_lack_of_memory(scenario, tmp_path, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    folder = scenario("first load").words[1]
    monkeypatch.setattr("threading.Thread.start", refuse)
    with pytest.raises(citesql.CitesqlError, match="Out of memory"):
        citesql.load(folder)
    assert not any(tmp_path.iterdir())


def test_ctrl_c_is_quiet(scenario, tmp_path):
    command = scenario("refresh")
    db = command.prepare(tmp_path)
    with command.launch(db) as process:
        assert process.stderr.readline() == "Checking and ranking\n"
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert state(db) in (command.before, command.after)


@pytest.mark.parametrize(
    ("name", "room"),
    [("first load", 8_000), ("first load", 900_000), ("load", 300_000), ("refresh", 0)],
)
def test_out_of_disk(scenario, tmp_path, name, room):
    command = scenario(name)
    db = command.prepare(tmp_path)
    limit = room + (db.stat().st_size if room and db.exists() else 0)
    with command.launch(
        db, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    ) as process:
        said = process.stderr.read()
    # If only the checkpoint had no room, the change is safe in the log and the command has succeeded.
    assert ("no room" in said) if process.returncode else (state(db) == command.after)
    assert "Traceback" not in said
    command.assert_recovers(db)


def test_out_of_memory(scenario, tmp_path):
    command = scenario("refresh")
    db = command.prepare(tmp_path)
    with duckdb.connect(db) as con:
        con.execute("set memory_limit = '12MB'; set temp_directory = ''")
        with pytest.raises(citesql.CitesqlError, match="Out of memory"):
            citesql.refresh(db=db, last_year=2015)
    assert state(db) == command.before
    command.assert_recovers(db)


def test_ctrl_c_while_duckdb_calls_python_is_not_an_error():
    def interrupted(number: int) -> int:
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), database.transaction(None, create=True) as transaction:
        transaction.con.create_function("interrupted", interrupted)
        transaction.con.execute("select interrupted(1)").fetchall()
