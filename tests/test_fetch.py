import datetime
import logging
import signal
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from commands import CITESQL, heeding_ctrl_c
from fake_openalex import Author, FakeOpenAlex, Partial, Refusal
from helpers import current_careers, history, problems, results, rows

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
    fake.authors = {
        FIRST: Author(ORCID),
        SECOND: Author(),
        TWIN: Author(SHARED_ORCID),
        OTHER_TWIN: Author(SHARED_ORCID),
    }
    fake.add("W1", 2000, [FIRST], {2001: 70, 2005: 60, 2015: 4})
    fake.add("W2", 2008, [FIRST, SECOND], {2009: 2, 2013: 1})
    fake.add("W3", 2010, [SECOND], {2011: 1}, cites=["W3", "W1", "W2"])
    fake.add("W4", 2018, [*(f"A6{n:09}" for n in range(120)), SECOND], {2019: 3})
    fake.add("W5", 2016, [TWIN], {2017: 1})
    with fake.in_use(monkeypatch):
        yield fake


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
    assert current_careers() == [(FIRST, 2, 139), (SECOND, 3, 8)]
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
    assert current_careers() == [("ann", 2, 139), ("bo", 3, 8)]
    assert {("id matches several authors", "twin"), ("id matches no author", "lost")} <= problems()
    assert f"{TWIN} (Author {TWIN}, 1 works)" in str(summary)

    api.add("W1", 2000, cited_in={2020: 5})
    api.add("W6", 2021, [FIRST])
    api.served.clear()
    Path("roster.csv").write_text(
        roster.replace(f"{SHARED_ORCID},", f"{SHARED_ORCID},{TWIN}|{OTHER_TWIN}")
    )
    citesql.fetch_openalex(roster="roster.csv")
    assert current_careers() == [("ann", 3, 144), ("twin", 1, 1)]
    assert rows("select paper_id from papers order by 1") == [("W1",), ("W2",), ("W5",), ("W6",)]
    assert history("W1")[2005] == 130
    assert not [request for request in api.served if "cites" in request]


def test_a_bare_list_of_ids(api):
    Path("people.txt").write_text(f"https://orcid.org/{ORCID}\n{SECOND}\n")
    citesql.fetch_openalex(roster="people.txt")
    assert current_careers() == [(ORCID, 2, 139), (SECOND, 3, 8)]
    assert rows("select distinct exported_on from cs_base.sources where is_export") == [
        (datetime.date.today(),)
    ]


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
    api.faults = [None, None, lambda _: reached.set()]
    command = [*CITESQL, "fetch", "openalex", "--author", ORCID, SECOND]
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
    assert current_careers() == [(FIRST, 2, 139), (SECOND, 3, 8)]


class Clock:
    """Time that passes only when the client waits. Threads that wait together do so at once."""

    def __init__(self):
        self.now, self._seen, self._lock = 0.0, threading.local(), threading.Lock()

    def monotonic(self):
        self._seen.now = self.now
        return self._seen.now

    def wait(self, seconds):
        with self._lock:
            self.now = max(self.now, self._seen.now + seconds)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()

    class Event(threading.Event):
        def wait(self, timeout):
            clock.wait(timeout)
            return self.is_set()

    monkeypatch.setattr(client, "time", clock)
    monkeypatch.setattr(client, "threading", SimpleNamespace(Lock=threading.Lock, Event=Event))
    return clock


def test_passing_faults_are_retried_and_lasting_ones_are_not(api, clock):
    api.faults = [
        Refusal(500, "Oops"),
        Refusal(429, "Rate limit exceeded", Retry_After=60),
        Refusal(200, ""),
    ]
    api.faults[2].body = "not an object"
    assert citesql.fetch_openalex(authors=FIRST).papers == 2
    assert 60 <= clock.now < 61
    api.arrivals.clear()
    with pytest.raises(citesql.CitesqlError, match="colour is not a valid field"):
        citesql.fetch_openalex(filter="colour:red")
    assert len(api.arrivals) == 1
    api.faults = [Refusal(503, "Down")] * 6
    with pytest.raises(citesql.CitesqlError, match="failed 6 times"):
        citesql.fetch_openalex(authors=FIRST)


def test_requests_keep_to_the_rate_limit(api, clock, monkeypatch):
    monkeypatch.setattr(client, "RATE_WITHOUT_KEY", 8)
    with pytest.raises(citesql.CitesqlError, match="nothing to fetch"):
        citesql.fetch_openalex(authors=[f"A7{number:09}" for number in range(13)])
    assert (len(api.arrivals), clock.now) == (13, 12 / 8)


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
        citesql.fetch_openalex(authors="B123")
    assert api.arrivals == []


def test_histories_are_complete_if_only_ten_years_are_listed(api):
    api.first_listed_year = datetime.date.today().year - 9
    citesql.fetch_openalex(authors=FIRST)
    assert (history("W1")[2014], history("W1")[2015], history("W2")[2013]) == (131, 135, 4)


def test_a_failed_look_up_removes_nothing(api):
    Path("roster.csv").write_text(f"scholar_id,openalex_id\nann,{FIRST}\nbo,{SECOND}\ncy,{TWIN}\n")
    citesql.fetch_openalex(roster="roster.csv")
    before = results()
    api.merge(SECOND, OTHER_TWIN)
    # The third is merged after it was looked up, just before the works are listed.
    api.faults = [None, None, None, lambda _: api.merge(TWIN, OTHER_TWIN)]
    citesql.fetch_openalex(roster="roster.csv")
    assert results() == before
    actions = dict(rows("select subject, action from data_problems where kind like 'id matches%'"))
    assert "may have been merged" in actions["bo"] and "lists no works" in actions["cy"]
    assert all("earlier papers stay" in action for action in actions.values())


def test_an_orcid_that_moves_to_another_id_does_not_become_a_second_person(api):
    citesql.fetch_openalex(authors=ORCID)
    api.merge(FIRST, SECOND)
    api.authors[SECOND].orcid = ORCID
    citesql.fetch_openalex(authors=ORCID)
    assert current_careers() == [(SECOND, 4, 143)]


@pytest.fixture
def prolific(api):
    for number in range(248):
        api.add(f"W7{number:03}", 2015, [FIRST])
    return api


def only(word, fault, times=99):
    """Faults for the requests that hold a word."""
    return [lambda target: fault if word in target else None] * times


def test_a_partial_list_is_asked_for_again_or_refused(prolific):
    prolific.faults = only("authorships.author.id", Partial(0.25))
    with pytest.raises(citesql.CitesqlError, match="sent 62 works where it counts 250"):
        citesql.fetch_openalex(authors=FIRST)
    assert not Path("citesql.duckdb").exists()
    # This first page is full, so its gaps show only at the end of the list.
    prolific.faults = [Partial(0.9)]
    assert citesql.fetch_openalex(authors=FIRST).papers == 250


def test_a_list_resumed_on_another_day_skips_and_repeats_nothing(prolific):
    for prolific.day in range(2):
        prolific.budget = 1
        with pytest.raises(citesql.CitesqlError, match="budget is spent"):
            citesql.fetch_openalex(authors=FIRST, early_years=False)
    prolific.day, prolific.budget = 2, 1
    assert citesql.fetch_openalex(authors=FIRST, early_years=False).papers == 250
    assert (history("W1")[2014], history("W1")[2015], min(history("W1"))) == (131, 135, 2012)


def test_a_merge_between_two_pages_does_not_split_a_record(prolific):
    citesql.fetch_openalex(authors=[FIRST, SECOND])
    prolific.faults = [None, None, None, lambda _: prolific.merge(FIRST, SECOND)]
    citesql.fetch_openalex(authors=[FIRST, SECOND])
    assert current_careers() == [(FIRST, 250, 139), (SECOND, 252, 143)]


@pytest.mark.parametrize(
    ("lowers_count", "message"),
    [(False, "65 citing works where it counts 131"), (True, "65 of the 131 citations of W1")],
)
def test_a_short_history_is_asked_for_again_or_refused(api, lowers_count, message):
    api.faults = only("group_by", Partial(lowers_count=lowers_count))
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.fetch_openalex(authors=FIRST)
    assert not Path("citesql.duckdb").exists()
    once = [Partial(0.99, lowers_count=lowers_count)]
    api.faults = [lambda target: once.pop() if once and "group_by" in target else None] * 9
    citesql.fetch_openalex(authors=FIRST)
    assert (once, history("W1")[2011]) == ([], 131)


def test_a_total_that_is_steadily_a_little_higher_is_accepted(api):
    api.works["W1"].cited_elsewhere = {2003: 2}
    citesql.fetch_openalex(authors=FIRST)
    assert history("W1")[2011] == 131
    assert rows("select stated_citations from papers where paper_id = 'W1'") == [(137,)]


def test_early_years_count_the_same_works_as_later_ones(api):
    for work in ("W1", "W2"):
        for year in (2009, 2014):
            api.cite(work, year, 8, is_xpac=True)
            api.cite(work, year, 3, type="dataset")
    citesql.fetch_openalex(authors=FIRST)
    assert [history("W1")[year] for year in (2008, 2009, 2013, 2014)] == [130, 138, 139, 147]
    assert [history("W2")[year] for year in (2008, 2009, 2013, 2014)] == [0, 10, 12, 20]


def test_a_filter_for_paid_plans_is_not_retried(api):
    with pytest.raises(citesql.CitesqlError, match="for paid plans"):
        citesql.fetch_openalex(filter="from_created_date:2020-01-01")
    assert len(api.arrivals) == 1


@pytest.fixture
def namesakes(api):
    api.institutions = {"I1": ("01aaaaa11", "North College"), "I2": ("02bbbbb22", "South College")}
    api.authors[FIRST] = Author(ORCID, "Same Name", ("T1", "T2"), "I1")
    api.authors[SECOND] = Author(None, "Same Name", ("T3",), "I2")
    api.authors[TWIN] = Author(None, "Only \x1b[2J One")
    return api


def test_a_name_lists_its_candidates_and_picks_none(namesakes, cli):
    said = cli("fetch", "openalex", "--peers-of", "Same Name", fails=True).stderr
    assert "Same Name: 2 candidates" in said and "South College: Topic T3" in said
    assert f"{FIRST}  Same Name, 2 works, 2000 to 2008, ORCID {ORCID}" in said
    assert (namesakes.budget, list(Path().iterdir())) == (1000, [])


@pytest.mark.parametrize("header", ["name,institution", "name,ror"])
def test_a_roster_of_names_lists_the_candidates_at_each_institution(namesakes, caplog, header):
    place = "South College" if "institution" in header else "https://ror.org/02bbbbb22"
    Path("roster.csv").write_text(f"{header}\nSame Name,{place}\nOnly One,{place}\nNo Body,\n")
    with pytest.raises(citesql.CitesqlError, match="column openalex_id"):
        citesql.fetch_openalex(roster="roster.csv")
    said = "\n".join(caplog.messages)
    assert SECOND in said and FIRST not in said and "\x1b" not in said
    assert f"Only One: 1 candidate, none of them at {place}" in said
    assert "No Body: 0 candidates" in said
    assert not Path("citesql.duckdb").exists()
