import shutil
from pathlib import Path
from subprocess import CompletedProcess

import careers as career_corpus
import commands
import hypothesis
import pytest
from helpers import SHARED, SMALL, write_tables

import citesql
from citesql.db import hosts

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Each file goes to one worker. Spark's take longest, so they must not start last."""
    items.sort(key=lambda item: not item.path.name.startswith("test_spark"))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test runs in its own folder, where `citesql.duckdb` is its default database."""
    monkeypatch.chdir(tmp_path)
    for name in ("CITESQL_DB", "CITESQL_MEMORY_LIMIT", "CITESQL_QUERIES", "OPENALEX_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    hosts._in_memory.cache_clear()


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real corpora belong to other people and are expected in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def acl(shared, tmp_path_factory):
    """The ACL corpus with the benchmarks `all` and `prolific`. Copy it before changing it."""
    db = tmp_path_factory.mktemp("acl") / "acl.duckdb"
    citesql.load(shared / "data/acl", db=db, last_year=2010)
    citesql.add_benchmark("prolific", scholars="prolific", db=db)
    return db


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    citesql.load(write_tables(folder / "data", SMALL), db=folder / "small.duckdb", last_year=2006)
    return folder / "small.duckdb"


@pytest.fixture
def small(small_original, tmp_path):
    """The default database, holding helpers.SMALL through 2006."""
    return Path(shutil.copy(small_original, tmp_path / "citesql.duckdb"))


@pytest.fixture(scope="session")
def careers_original(tmp_path_factory):
    db = tmp_path_factory.mktemp("careers") / "careers.duckdb"
    return career_corpus.load(career_corpus.tables(), db)


@pytest.fixture
def careers(careers_original, tmp_path):
    """The default database, holding careers.tables()."""
    return Path(shutil.copy(careers_original, tmp_path / "citesql.duckdb"))


@pytest.fixture
def cli(capfd):
    """Run the command. It must succeed, or fail without a traceback.

    Any option of `subprocess.run`, such as `env`, gives it a process of its own.
    """

    def run(*words, fails=False, **options):
        if options:
            done = commands.in_own_process(words, **options)
        else:
            capfd.readouterr()
            done = CompletedProcess(words, commands.exit_code_here(words), *capfd.readouterr())
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode != 0) == fails, done.stderr
        return done

    return run
