import datetime
import logging
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from fake_openalex import FakeOpenAlex, Refusal
from helpers import heeding_ctrl_c, history, problems, results, rows

import citesql
from citesql.openalex import client

FIRST, SECOND, TWIN, OTHER_TWIN = "A5000000001", "A5000000002", "A5000000003", "A5000000004"
ORCID, SHARED_ORCID, UNKNOWN_ORCID = (
    "0000-0001-0000-000X",
    "0000-0002-0000-0002",
    "0000-0003-0000-0003",
)
KEY = "secret-key-123"


@pytest.fixture
def api(monkeypatch):
    fake = FakeOpenAlex()
    fake.authors = {FIRST: ORCID, SECOND: None, TWIN: SHARED_ORCID, OTHER_TWIN: SHARED_ORCID}
    fake.add("W1", 2000, [FIRST], {2001: 70, 2005: 60, 2015: 4})
    fake.add("W2", 2008, [FIRST, SECOND], {2009: 2, 2013: 1})
    fake.add("W3", 2010, [SECOND], {2011: 1})
    fake.works["W3"][2].extend(["W3", "W1", "W2"])
    fake.add("W4", 2018, [*(f"A6{n:09}" for n in range(120)), SECOND], {2019: 3})
    fake.add("W5", 2016, [TWIN], {2017: 1})
    monkeypatch.setenv("OPENALEX_BASE_URL", fake.url)
    monkeypatch.setattr(client, "RATE_WITHOUT_KEY", 1000)
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    yield fake
    fake.close()


def careers():
    return rows(
        "select scholar_id, papers, citations from current_standings where benchmark = 'all' order by 1"
    )


def test_histories_are_complete_and_cheap(api, cli):
    done = cli("fetch", "openalex", "--author", f"https://orcid.org/{ORCID}", SECOND)
    assert done.stderr.index("Estimated cost") < done.stderr.index("Listing works")
    assert rows("select last_year from corpus") == [(datetime.date.today().year - 1,)]
    assert [history("W1")[year] for year in (2000, 2001, 2005, 2010, 2015)] == [
        0,
        70,
        130,
        131,
        135,
    ]
    assert [history("W2")[year] for year in (2008, 2009, 2010, 2013)] == [0, 2, 3, 4]
    assert (history("W3")[2010], history("W3")[2020]) == (0, 1)
    assert careers() == [(FIRST, 2, 139), (SECOND, 3, 8)]
    assert rows("select author_count from papers where paper_id = 'W4'") == [(121,)]
    assert len(citesql.query("scholar_percentiles", scholar=ORCID, age=1)) == 1
    # The ORCID, the works, the much-cited work, and the citers of the other old works together.
    assert 1000 - api.budget == 4
    assert [path.name for path in Path().iterdir()] == ["citesql.duckdb"]


def test_a_roster_is_brought_up_to_date(api):
    roster = (
        "scholar_id,orcid,openalex_id,tenured\n"
        f"ann,{ORCID},,yes\ntwin,{SHARED_ORCID},,no\nlost,{UNKNOWN_ORCID},,no\n"
    )
    Path("roster.csv").write_text(f"{roster}bo,,{SECOND},no\n")
    summary = citesql.fetch_openalex(roster="roster.csv")
    assert careers() == [("ann", 2, 139), ("bo", 3, 8)]
    assert {("id matches several authors", "twin"), ("id matches no author", "lost")} <= problems()
    assert f"{TWIN} (Author {TWIN}, 1 works)" in str(summary)

    api.add("W1", 2000, cited_in={2020: 5})
    api.add("W6", 2021, [FIRST])
    api.served.clear()
    Path("roster.csv").write_text(
        roster.replace(f"{SHARED_ORCID},", f"{SHARED_ORCID},{TWIN}|{OTHER_TWIN}")
    )
    citesql.fetch_openalex(roster="roster.csv")
    assert careers() == [("ann", 3, 144), ("twin", 1, 1)]
    assert rows("select paper_id from papers order by 1") == [("W1",), ("W2",), ("W5",), ("W6",)]
    assert history("W1")[2005] == 130
    assert not [request for request in api.served if "cites" in request]


def test_a_bare_list_of_ids_and_a_merged_id(api):
    api.merged["A5999999991"] = SECOND
    Path("people.txt").write_text(f"https://orcid.org/{ORCID}\nA5999999991\n")
    citesql.fetch_openalex(roster="people.txt")
    assert careers() == [(ORCID, 2, 139), ("A5999999991", 3, 8)]


def test_a_filter_over_several_pages_ranks_authors_only_if_asked(api):
    for number in range(198):
        api.add(f"W7{number:03}", 2015, [FIRST])
    summary = citesql.fetch_openalex(filter=f"authorships.author.id:{FIRST}")
    assert (summary.papers, summary.scholars, 1000 - api.budget) == (200, 0, 4)
    assert citesql.refresh(all_authors=True).scholars == 2


def test_a_dry_run_only_estimates(api, caplog):
    assert citesql.fetch_openalex(authors=FIRST, dry_run=True) is None
    assert "1 credit to list about 2 works" in caplog.text
    assert (api.budget, list(Path().iterdir())) == (1000, [])


def test_a_spent_budget_resumes_without_fetching_anything_twice(api):
    citesql.fetch_openalex(authors=[ORCID, SECOND], db="whole.duckdb")
    api.served.clear()
    for _ in range(3):
        api.budget = 1
        with pytest.raises(citesql.CitesqlError, match=r"budget is spent.*resumes"):
            citesql.fetch_openalex(authors=[ORCID, SECOND])
        assert not Path("citesql.duckdb").exists()
    api.budget = 1
    citesql.fetch_openalex(authors=[ORCID, SECOND])
    assert len(api.served) == len(set(api.served))
    assert results() == results("whole.duckdb")


def test_ctrl_c_resumes_without_fetching_anything_twice(api):
    reached = threading.Event()
    api.faults = [None, None, reached.set]
    command = [sys.executable, "-m", "citesql", "fetch", "openalex", "--author", ORCID, SECOND]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=heeding_ctrl_c
    ) as process:
        assert reached.wait(120)
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert process.returncode != 0
    assert "resumes" in said and "Traceback" not in said
    citesql.fetch_openalex(authors=[ORCID, SECOND])
    assert len(api.served) == len(set(api.served))
    assert careers() == [(FIRST, 2, 139), (SECOND, 3, 8)]


def test_passing_faults_are_retried_and_lasting_ones_are_not(api):
    api.faults = [
        Refusal(500, "Oops"),
        Refusal(429, "Rate limit exceeded", Retry_After=1),
        Refusal(200, ""),
    ]
    api.faults[2].body = "not an object"
    assert citesql.fetch_openalex(authors=FIRST).papers == 2
    assert api.arrivals[2] - api.arrivals[1] >= 1
    api.arrivals.clear()
    with pytest.raises(citesql.CitesqlError, match="colour is not a valid field"):
        citesql.fetch_openalex(filter="colour:red")
    assert len(api.arrivals) == 1
    api.faults = [Refusal(503, "Down")] * 6
    with pytest.raises(citesql.CitesqlError, match="failed 6 times"):
        citesql.fetch_openalex(authors=FIRST)


def test_requests_keep_to_the_rate_limit(api, monkeypatch):
    monkeypatch.setattr(client, "RATE_WITHOUT_KEY", 8)
    with pytest.raises(citesql.CitesqlError, match="nothing to fetch"):
        citesql.fetch_openalex(authors=[f"A7{number:09}" for number in range(13)])
    assert len(api.arrivals) == 13
    assert api.arrivals[-1] - api.arrivals[0] > 1


def test_the_key_is_sent_but_never_shown_or_stored(api, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    with pytest.raises(citesql.CitesqlError, match="did not accept the key") as unknown:
        citesql.fetch_openalex(authors=FIRST)
    api.key, api.faults = KEY, [None, Refusal(400, f"Bad request with {KEY}")]
    with pytest.raises(citesql.CitesqlError, match=r"with \[key\]") as echoed:
        citesql.fetch_openalex(authors=FIRST)
    journal = Path("citesql.duckdb.fetch").read_bytes()
    citesql.fetch_openalex(authors=FIRST)
    assert KEY not in f"{unknown.value}{echoed.value}{caplog.text}"
    assert KEY.encode() not in journal + Path("citesql.duckdb").read_bytes()


def test_nothing_is_spent_on_a_fetch_that_could_not_be_stored(api):
    citesql.demo(scholars=2, forecast=False)
    with pytest.raises(citesql.CitesqlError, match="simulated"):
        citesql.fetch_openalex(authors=FIRST)
    with pytest.raises(citesql.CitesqlError, match="not an OpenAlex author id"):
        citesql.fetch_openalex(authors="Somebody")
    assert api.arrivals == []


def test_histories_are_complete_if_only_ten_years_are_listed(api):
    api.first_listed_year = datetime.date.today().year - 9
    citesql.fetch_openalex(authors=FIRST)
    assert (history("W1")[2014], history("W1")[2015], history("W2")[2013]) == (131, 135, 4)


def test_an_id_merged_since_the_last_fetch_does_not_become_a_second_person(api):
    citesql.fetch_openalex(authors=[FIRST, TWIN])
    api.merged[TWIN] = SECOND
    citesql.fetch_openalex(authors=TWIN)
    assert [scholar for scholar, *_ in careers()] == [FIRST, SECOND]
