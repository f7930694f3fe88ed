"""Input past a limit is refused by a process that has little memory and processor time."""

import gzip
import resource
from pathlib import Path

import openpyxl
import pytest
from helpers import history, write_tables

import citesql

HEADER = b"paper_id,year,title\n"


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def endless(opening, piece=b"x"):
    """Three gigabytes on one line, as three megabytes of gzip."""
    return gzip.compress(opening) + gzip.compress(piece * (30 << 20)) * 100


def far_corner():
    book = openpyxl.Workbook()
    book.active.append(["paper_id", "year"])
    book.active["XFD1048576"] = "stray"
    book.save("corner.xlsx")
    return Path("corner.xlsx").read_bytes()


CASES = {
    "year": (lambda: HEADER + b"p,20155,t\n", "not a year from 1500 to 2100"),
    "age": (lambda: b"pub.id,start,age,citations\np,2000,500,1\n", "would be the year 2499"),
    "total": (
        lambda: (
            b"paper_id,year,citations\n"
            + b"".join(b"p,%d,99999999\n" % y for y in range(2000, 2020))
        ),
        "limit is 1,000,000,000",
    ),
    "first line": (lambda: endless(b""), "line 1 is over the limit"),
    "later line": (
        lambda: endless(HEADER + b"p,2000,t\n" * 200 + b"q,2000,"),
        "line 202 is over the limit",
    ),
    "json line": (lambda: endless(b'{"paper_id": "'), "line 1 is over the limit"),
    "later json line": (
        lambda: endless(b'{"paper_id": "p"}\n{"paper_id": "'),
        "line 2 is over the limit",
    ),
    "json depth": (
        lambda: b'{"paper_id": ' + b"[" * 10**6 + b"]" * 10**6 + b"}\n",
        "limit of 500 levels",
    ),
    "json depth in an array": (
        lambda: b"[" + b'{"a":' * 10**5 + b"1" + b"}" * 10**5 + b"]",
        "limit of 500 levels",
    ),
    "columns": (lambda: b"paper_id,year" + b",c" * 10**5 + b"\n", "limit of 2,000 columns"),
    "sheet": (far_corner, "limit"),
}


@pytest.mark.parametrize("case", CASES)
def test_refusal_is_cheap(cli, case):
    make, message = CASES[case]
    write_tables(".", {"input": make()})
    assert message in cli("load", "input", fails=True, preexec_fn=capped).stderr
    assert not Path("citesql.duckdb").exists()


def test_the_extremes_within_the_limits_load():
    tables = {
        "p.csv": "paper_id,year,scholar_id\nold,1500,s\nnew,2100,s\n",
        "c.csv": "paper_id,year,citations\nold,2020,100000000\n",
    }
    citesql.load(write_tables("data", tables), last_year=2020)
    assert (len(history("old")), history("old")[2020]) == (521, 100_000_000)
