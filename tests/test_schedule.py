import threading
import time

import duckdb
import pytest

from citesql.build import schedule
from citesql.build.schedule import Step
from citesql.db import sqlfiles


@pytest.fixture(params=["draft", "transaction"])
def con(request):
    with duckdb.connect() as con:
        if request.param == "draft":
            sqlfiles.run(con, "schema.begin_draft")
        con.begin()
        yield con


def making(name, *needs):
    total = " + ".join(["1", *(f"(from {need})" for need in needs)])
    return Step(name, needs, lambda con: con.execute(f"create table {name} as select {total}"))


def test_a_step_sees_what_it_needs(con):
    steps = [making("a"), making("b", "a"), making("c"), making("d", "b", "c"), making("e", "d")]
    schedule.run(con, steps)
    assert con.execute("from e").fetchall() == [(5,)]


def test_the_first_failure_in_the_list_is_raised_though_a_later_one_comes_sooner():
    later_failed = threading.Event()

    def early(_):
        later_failed.wait()
        raise KeyError

    def later(_):
        later_failed.set()
        raise ValueError

    with duckdb.connect() as con:
        sqlfiles.run(con, "schema.begin_draft")
        con.begin()
        steps = [making("a"), Step("b", ["a"], early), Step("c", [], later), making("d", "c")]
        with pytest.raises(KeyError):
            schedule.run(con, steps)


def test_ctrl_c_while_a_thread_starts_waits_for_its_step(monkeypatch):
    begun, ended, start = threading.Event(), threading.Event(), threading.Thread.start

    def slow(_):
        begun.set()
        time.sleep(0.1)
        ended.set()

    def start_and_be_interrupted(thread):
        start(thread)
        begun.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", start_and_be_interrupted)
    with duckdb.connect() as con:
        sqlfiles.run(con, "schema.begin_draft")
        con.begin()
        with pytest.raises(KeyboardInterrupt):
            schedule.run(con, [Step("slow", [], slow)])
        assert ended.is_set()
