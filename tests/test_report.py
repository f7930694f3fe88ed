import random
import re
import shutil
from pathlib import Path

import made_exports
import pandas as pd
import pytest
from helpers import rows, write_tables
from made_exports import Paper
from playwright.sync_api import sync_playwright
from report_text import read, text_of

import citesql
from citesql.reports.numbers import moved, ordinal, percent, points

ODD_NAME = '<script>alert("n")</script> $x^2$ O\'Neil 王小明'
ODD_TITLE = "</td><script>alert('t')</script> $x^2$ & \"引用\" {{ 7 * 7 }}"


def corpus():
    """Ninety tenured members who began from 1985 to 2014, and four outsiders."""
    chance = random.Random(7)
    careers = {
        f"m{n}": [1985 + n // 3] + [chance.randint(1985 + n // 3, 2020) for _ in range(6)]
        for n in range(90)
    }
    careers |= {
        "odd": [2015, 2015, 2016, 2018, 2020, 2020],
        "single": [2020],
        "many": [2001 + n % 20 for n in range(1000)],
        "namesake": [1990, 2012, 2013],
    }
    papers, authorships, citations = [], [], []
    for scholar, years in careers.items():
        for number, year in enumerate(years):
            paper = f"{scholar}-{number}"
            papers.append(
                (paper, year, ODD_TITLE if paper == "odd-0" else f"On {paper}", 1 + number % 4)
            )
            authorships.append((paper, scholar))
            rate = 0 if paper in ("single-0", "odd-5") else chance.randint(0, 6)
            citations += [(paper, y, chance.randint(0, rate)) for y in range(year, 2021)]
    scholars = [
        (id_, ODD_NAME if id_ == "odd" else f"Name {id_}", id_[1].isdigit(), "AB"[len(id_) % 2])
        for id_ in (*careers, "paperless")
    ]
    tables = {
        "papers.csv": (
            [(*paper, f"10.1000/<{paper[0]}>" if paper[0][0] == "o" else None) for paper in papers],
            "paper_id year title author_count doi",
        ),
        "scholars.csv": (scholars, "scholar_id name tenured field"),
        "authorships.csv": (authorships, "paper_id scholar_id"),
        "citations.csv": (citations, "paper_id year citations"),
    }
    return {
        name: pd.DataFrame(data, columns=columns.split()).to_csv(index=False)
        for name, (data, columns) in tables.items()
    }


@pytest.fixture(scope="module")
def faculty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faculty")
    db = folder / "faculty.duckdb"
    citesql.load(write_tables(folder / "data", corpus()), db=db, last_year=2020)
    citesql.add_benchmark(
        "strict",
        scholars="tenured",
        scholars_within=["field"],
        counting="fractional",
        uncited="zero",
        hindsight=True,
        aggregate="mean",
        db=db,
    )
    citesql.export_benchmark("tenured", folder / "sent.benchmark", db=db)
    citesql.import_benchmark(folder / "sent.benchmark", name="sent", db=db)
    citesql.forecast(db=db, horizons="1,5")
    db.chmod(0o444)
    return db


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=program) as opened:
        yield opened


@pytest.fixture
def tab(browser):
    with browser.new_page() as opened:
        yield opened


def visit(tab, path):
    """Open a file, and return what it requested and all that reached the console."""
    requests, complaints = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(error.message))
    tab.goto(path.resolve().as_uri())
    return requests, complaints


def texts(tab, selector):
    found = tab.locator(selector).evaluate_all("all => all.map(n => n.innerText ?? n.textContent)")
    return [" ".join(text.split()) for text in found]


def test_the_browser_notices_requests_and_errors(tab):
    page = Path("faulty.html")
    page.write_text('<img src="absent.png"><script>console.error("no")</script>')
    requests, complaints = visit(tab, page)
    assert requests[-1].endswith("absent.png")
    assert "no" in complaints


def test_in_a_browser_the_page_is_quiet_and_its_numbers_are_the_queries(tab, faculty, cli):
    page, before = Path("odd.html"), faculty.read_bytes()
    options = ("--benchmark", "tenured", "--note", ODD_TITLE, "--output", page, "--db", faculty)
    cli("report", ODD_NAME, *options)
    assert faculty.read_bytes() == before
    requests, complaints = visit(tab, page)
    assert (requests, complaints) == ([page.resolve().as_uri()], [])

    whose = {"scholar": "odd", "benchmark": "tenured", "db": faculty}
    now = citesql.query("scholar_percentiles", **whose).iloc[-1]
    members = citesql.query("scholar_percentiles", benchmark="tenured", age=6, db=faculty)
    ways = citesql.query("ways_of_counting", **whose).set_index("way")
    [headline] = texts(tab, ".headline")
    assert headline.startswith(
        f"In career year 6, this record ranks between the {ordinal(ways.percentile.min())} and the "
        f"{ordinal(ways.percentile.max())} percentile of 90 tenured scholars at the same stage"
    )
    assert texts(tab, ".ways td:nth-child(n+3)") == [
        cell for way in ways.itertuples() for cell in (ordinal(way.percentile), str(way.peers))
    ]
    places = tab.locator(".ways i").evaluate_all("all => all.map(i => parseFloat(i.style.left))")
    assert places == pytest.approx(list(100 * ways.percentile), abs=0.051)
    typical = ways.loc["per paper"]
    assert texts(tab, ".questions b") == [
        f"{now.papers}",
        f"{members.papers.median():g}",
        f"{now.p5_score / now.papers:.2f}",
        f"{(members.p5_score / members.papers).median():.2f}",
        f"{now.p5_score:.2f}",
        f"{members.p5_score.median():.2f}",
    ]
    output = (members.papers < now.papers).mean() + (members.papers == now.papers).mean() / 2
    assert re.findall(r"the (\S+) percentile", texts(tab, ".questions")[0]) == [
        ordinal(share) for share in (output, typical.percentile, now.p5_percentile)
    ]
    assert tab.locator(".ways").evaluate("ways => ways.getBoundingClientRect().bottom") < 720
    assert texts(tab, ".analyst p") == [ODD_TITLE]
    change = citesql.query("standing_change", **whose).iloc[0]
    assert texts(tab, ".change b") == [
        moved(change[part])
        for part in ("change", "from_new_papers", "from_older_papers", "from_peers")
    ]
    decades = citesql.query("scholar_peers", **whose).iloc[2:]
    assert texts(tab, ".decades td:nth-child(n+2)") == [
        *map(str, decades.peers),
        *map(percent, decades.p5_percentile),
    ]
    assert texts(tab, ".measure b") == [
        percent(now[f"{name}_percentile"]) for name in ("p5", "citations", "h_index")
    ]
    assert texts(tab, ".measure h3") == [
        f"Paper score (SP5): {now.p5_score:.2f}",
        f"Citations (Sc): {now.citations}",
        f"h-index (Sh): {now.h_index}",
    ]
    assert texts(tab, ".measure small")[0] == (
        f"95% interval {percent(now.p5_percentile_low)} to {percent(now.p5_percentile_high)}; 90 peers"
    )

    def shown(task, forecast, share):
        if task == "scholar" and forecast.model == "simulation":
            choices = citesql.run_sql(
                "from forecast_choices where benchmark = 'tenured'", db=faculty
            )
            errors = choices.set_index(["learned_from", "horizon"]).simulation_error
            return percent(share) if errors[forecast.learned_from, forecast.horizon] < 1 else "?"
        return percent(share) if task == "future" or share != forecast.current_percentile else "?"

    papers = citesql.query("scholar_papers", **whose)
    assert texts(tab, ".papers tbody tr") == [
        f"{p.title}{' provisional' * p.is_provisional} doi:10.1000/<{p.paper_id}> {p.year} "
        f"{p.author_count} {p.scored_at_age} {p.citations} {percent(p.percentile)} {p.contribution:.3f}"
        for p in papers.itertuples()
    ]
    uncited = papers.contribution[papers.citations == 0].sum() / now.p5_score
    assert texts(tab, ".uncited b") == [f"{uncited:.0%}"]

    assert (
        tab.locator(".doi").first.get_attribute("href").startswith("https://doi.org/10.1000/%3Co")
    )
    assert [row.replace("not shown", "?") for row in texts(tab, ".outlook tbody tr")] == [
        f"{f.year} {f.age} {percent(f.low)} to {percent(f.high)} {shown('scholar', f, f.percentile)} "
        f"{percent(f.future_low)} to {percent(f.future_high)} "
        f"{shown('future', f, f.future_percentile)} {f.precedents}"
        for f in citesql.query("scholar_forecasts", **whose).itertuples()
    ]
    ahead = [
        next(citesql.query("scholar_forecasts", horizon=n, **whose).itertuples())
        for n in range(1, 6)
    ]
    assert texts(tab, ".prospects td:nth-child(n+4)") == [
        cell
        for f in ahead
        for cell in (
            percent(f.percentile_if_steady),
            percent(f.percentile_if_stopped),
            f"{f.citations:,} {f.citations_low:,}–{f.citations_high:,}",
            f"{f.h_index} {f.h_index_low}–{f.h_index_high}",
        )
    ]
    for cell, f in zip(texts(tab, ".prospects td:nth-child(3)"), ahead, strict=True):
        ends = {1: "over 95%", -1: "under 5%", 0: percent(f.chance_above)}
        assert cell == ends[(f.chance_above > 0.95) - (f.chance_above < 0.05)]
    assert texts(tab, ".citation-forecasts td:nth-child(n+3)") == [
        f"{f.citations} {f.low}–{f.high}{'' if f.is_calibrated else ' †'}"
        for f in citesql.query("citation_forecasts", scholar="odd", db=faculty).itertuples()
    ]
    assert len(texts(tab, "figure svg")) == 2
    assert tab.pdf().startswith(b"%PDF")


@pytest.mark.parametrize("model", ["markov", "simulation"])
def test_a_forecast_that_does_no_better_than_no_change_is_only_a_range(faculty, model):
    copy = Path(shutil.copyfile(faculty, "citesql.duckdb"))
    for change in (
        "forecast_models set intercept = (horizon = 1)::int / 8, level = 0, change = 0",
        "forecast_contests set simulation_error = horizon / 2",
        f"career_forecasts set is_chosen = {model == 'simulation'}",
    ):
        citesql.run_sql(f"update cs_results.{change}", write=True, db=copy)
    near, far = citesql.query("scholar_forecasts", scholar="odd", benchmark="tenured").itertuples()
    text = read("odd", benchmark="tenured")
    assert f"2021 7 {percent(near.low)} to {percent(near.high)} {percent(near.percentile)} " in text
    assert f"2025 11 {percent(far.low)} to {percent(far.high)} not shown " in text


def test_in_a_browser_a_department_has_an_index_and_private_pages(tab, faculty, cli):
    options = ("--benchmark", "tenured", "--output", "chair", "--db", faculty)
    cli("report", "--scholars", "not tenured", "--note", "Name many is away.", *options)
    index = Path("chair/index.html")
    assert visit(tab, index) == ([index.resolve().as_uri()], [])
    outsiders = citesql.query("outsiders", benchmark="tenured", db=faculty)
    assert sorted(outsiders.scholar_id) == ["many", "namesake", "odd", "single"]
    ways = citesql.query(
        "ways_of_counting", scholar=list(outsiders.scholar_id), benchmark="tenured", db=faculty
    ).set_index(["scholar_id", "way"])
    lines = texts(tab, "tbody tr")
    for person in outsiders.itertuples():
        [line] = [line for line in lines if line.startswith(person.name)]
        own = ways.percentile[person.scholar_id]
        ends = " to ".join(dict.fromkeys(map(percent, (own.min(), own.max()))))
        assert (
            f" {person.age} {person.peers} {person.papers:,} {person.median_papers:g} "
            f"{percent(own['per paper'])} {percent(person.p5_percentile)} {ends} "
        ) in line
    assert "Name paperless No page: the career has no paper up to the last year." in lines
    assert (len(texts(tab, "table")), len(texts(tab, "figure svg"))) == (1, 1)
    assert len(list(Path("chair").iterdir())) == 5
    for name in outsiders.name:
        tab.goto(index.resolve().as_uri())
        tab.get_by_role("link", name=name).click()
        assert texts(tab, "h1") == [name]
        assert set(re.findall(r"Name \w+", tab.content())) <= {name}
    alone = citesql.report(
        "odd", benchmark="tenured", db=faculty, note="[another scholar] is away."
    )
    assert alone in [page.read_text("utf-8") for page in Path("chair").iterdir()]


def test_a_department_replaces_only_its_own_pages(small):
    for _ in range(2):
        assert "2 scholars against" in citesql.report(scholars="tenured", output="chair")
    Path("chair/index.html").write_text("mine")
    with pytest.raises(citesql.CitesqlError, match="not from an earlier report"):
        citesql.report(scholars="tenured", output="chair")
    assert Path("chair/index.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scholars": "tenured", "output": "chair.html"}, "give a folder"),
        ({"scholars": "tenured", "scholar": "s1"}, "not both"),
        ({"scholars": "name = 'nobody'"}, "No scholar meets"),
        ({"scholars": "true; drop view papers"}, "on the scholars must be one expression"),
        ({"scholars": "rank = 1"}, "on the scholars fails"),
        ({"scholars": "tenured", "age": 30}, "s1, for one, has no year 30"),
    ],
)
def test_a_refused_department_leaves_no_folder(small, options, message):
    with pytest.raises(citesql.CitesqlError, match=message) as refusal:
        citesql.report(**{"output": "chair"} | options)
    assert "benchmark" not in str(refusal.value)
    assert list(Path().iterdir()) == [Path(small.name)]


def test_in_a_browser_names_and_titles_stay_text(tab, faculty):
    citesql.report(["odd", "m80"], "both.html", db=faculty)
    assert visit(tab, Path("both.html"))[1] == []
    assert texts(tab, "script") == []
    assert texts(tab, "article h1") == [ODD_NAME, "Name m80"]
    assert tab.title().startswith(ODD_NAME)
    assert ODD_TITLE in texts(tab, ".papers bdi")
    assert ODD_TITLE in texts(tab, ".citation-forecasts bdi")
    assert any(text.startswith(ODD_NAME[:33]) for text in texts(tab, "#comparison svg text"))


@pytest.mark.parametrize(("scholar", "age"), [("odd", 6), ("m40", 12)])
def test_the_standing_among_those_who_began_nearest(faculty, scholar, age):
    options = {"benchmark": "tenured", "age": age, "db": faculty}
    own = citesql.query("scholar_percentiles", scholar=scholar, **options).iloc[0]
    peers = citesql.query("scholar_percentiles", **options)
    distance = (peers.year - own.year).abs()
    nearest = peers[distance <= sorted(distance)[19]]
    began = nearest.year - age + 1
    among = (nearest.p5_score < own.p5_score) + (nearest.p5_score == own.p5_score) / 2
    text = read(scholar, **options)
    assert (
        f"Among the {len(nearest)} who began nearest in time, from {began.min()} to {began.max()}, "
        f"the standing is the {ordinal(among.mean())} percentile"
    ) in text
    assert f"The peers began from 1985 to {peers.year.max() - age + 1}" in text
    assert ("this scholar, who is a member of the benchmark" in text) == own.is_member
    assert (f"Another {90 - len(peers)} have too short a career" in text) == (len(peers) < 90)


@pytest.mark.parametrize("benchmark", ["tenured", "strict"])
def test_the_peer_sets_agree_with_the_standings(faculty, benchmark):
    whose = {"scholar": "m40", "benchmark": benchmark, "db": faculty}
    career = citesql.query("scholar_careers", **whose)
    now = career[career.is_latest].iloc[0]
    sets = citesql.query("scholar_peers", **whose).set_index("peer_set")
    columns = ["age", "peers", "share_below", "share_level"]
    assert sets.loc["all", columns].tolist() == now[columns].tolist()
    assert sets.peers.drop(["all", "nearest"]).sum() == now.peers
    assert (sets.members == sets.peers + sets.too_young).all()


def test_several_scholars_are_compared_at_equal_age(faculty):
    text = read("m3", "odd", benchmark="tenured", db=faculty)
    assert "2 scholars in career year 6" in text
    assert "The papers, to the end of 1991" in text
    compared = citesql.query(
        "compare_scholars", scholar=["m3", "odd"], benchmark="tenured", db=faculty
    )
    for row in compared.itertuples():
        assert f"{row.year - 5}–{row.year} {row.papers} {percent(row.p5_percentile)} " in text


def test_one_uncited_paper(faculty):
    text = read("single", db=faculty)
    assert "(0th without credit for 1 uncited paper)" in text.replace("; 0th", " (0th")
    assert "100% of the score comes from 1 paper with no citations" in text
    assert "On single-0 provisional 2020 1 1 0" in text


def test_a_thousand_papers_are_all_listed_but_folded(faculty):
    page = citesql.report("many", benchmark="tenured", db=faculty)
    assert len(set(re.findall(r"On many-\d+", page))) == 1000
    assert "<summary>900 more papers, with" in page
    assert "the 100th percentile of 51 tenured" in text_of(page)


def test_a_doubtful_career_start_is_said_at_the_top(faculty):
    top, _, rest = read("namesake", db=faculty).partition("What could mislead")
    assert "If the early ones are a namesake’s" in top
    assert "namesake-0 is from 1990" in rest


def test_a_benchmarks_options_change_the_words(faculty):
    text = read("m40", benchmark="strict", db=faculty)
    for words in (
        "In career year 19,",
        "scholars in the benchmark “strict” (field: B)",
        "divided by its number of authors",
        "the mean over a scholar’s papers",
        "a value of zero has the percentile 0",
        "in hindsight, with citations from after the year being ranked, and ends in 2016",
    ):
        assert words in text
    text = read("single", benchmark="strict", db=faculty)
    assert "no standing can be given" in text
    assert "its scores end in 2016" in text


def test_an_imported_benchmark_admits_what_it_cannot_know(faculty):
    here, sent = (read("odd", benchmark=name, db=faculty) for name in ("tenured", "sent"))
    defined = re.search(r"As defined \(SP5\) (\S+)", here)[1]
    assert f"ranks at the {defined} percentile of 90 " in sent
    assert "by the only way of counting that could be checked" in sent
    assert "Not known. The imported file holds no starting years" in sent
    assert "imported from a file" in sent and "sent.benchmark" not in sent
    assert "nearest in time" not in sent


def test_unknown_years_are_not_zero():
    def work(id_, year, author):
        cited = dict.fromkeys(range(year, 2021), 2)
        paper = Paper(f"On {id_}", year, cited)
        return made_exports.work(id_, paper, [(author, None)])

    works = [work("W1", 2000, "A1"), work("W2", 2014, "A1"), work("W3", 2014, "A2")]
    works += [work("W4", 2015, "A3")]
    tables = {
        "works.jsonl": made_exports.json_lines(works),
        "scholars.csv": "scholar_id,name\nA1,Name A1\nA2,Name A2\nA3,Name A3\n",
    }
    citesql.load(write_tables("data", tables), last_year=2020)
    citesql.add_benchmark("exact", paper_score="p5")
    text = read("A1", benchmark="exact")
    assert "In career year 21, no standing can be given, because the score is unknown." in text
    assert "For 1 of 2 papers, the data lacks the citations" in text
    assert "Scholar with unknown years" in text
    assert "% as a percentile" not in text
    assert "1 of the 3 members who reached career year 6 lacks the data" in read(
        "A3", benchmark="exact"
    )
    assert "nobody else in the peer group has a known score" in read("A2", benchmark="exact")


def test_a_record_cut_at_the_vendors_limit_is_flagged_at_the_top():
    papers = [Paper(f"Paper {n}", 2015, {2016: n}, volume=n) for n in range(3)]
    export = made_exports.scopus(papers, 2015, 2020)
    Path("cut.csv").write_text(export.replace("Of the 3 documents", "Of the 9 documents"))
    citesql.load("cut.csv", scholar="cut", last_year=2019)
    assert rows("select is_incomplete from scholars") == [(True,)]
    top, _, rest = read("cut").partition("What could mislead")
    assert "Papers are probably missing" in top
    assert "Scopus" in rest


def test_without_forecasts_the_page_names_the_command(small):
    text = read("s3", benchmark="tenured")
    assert "Run citesql forecast, then make the report again" in text
    assert "There are only 2 peers, too few for a firm standing" in text
    assert "Fourth provisional ranked among 3 Cell" in text
    assert f"Made by citesql {citesql.__version__} on" in text
    assert "simulated" not in text


def test_a_records_corrections_are_listed_with_their_reasons_and_nobody_elses(small):
    citesql.exclude("p3", scholar="s2", reason="By Scholar One <alone>")
    citesql.exclude("p4", reason="Retracted")
    second, third = read("s2"), read("s3")
    assert "Excluded: Third (p3). Reason: By [another scholar] <alone>" in second
    assert "Excluded: Fourth (p4). Reason: Retracted" in third
    assert "Retracted" not in second and "alone" not in third
    assert "No paper was excluded, set aside or corrected" in read("s1")
    erratum = {
        "paper_id": ["e1"],
        "year": [2004],
        "title": ["Third (vol 1, pg 2, 2002)"],
        "scholar_id": ["s1"],
    }
    table = pd.DataFrame(erratum)
    citesql.load({"papers": table.iloc[:, :3], "authorships": table[["paper_id", "scholar_id"]]})
    assert "Set aside: e1. Reason: its kind (" in read("s1")


def test_simulated_data_says_so_first(small):
    citesql.run_sql("update cs_base.sources set path = 'simulated:' || path", write=True)
    assert "This is simulated data" in read("s1").partition("In career year")[0]


def test_a_users_query_of_the_same_name_does_not_change_the_report(small, monkeypatch):
    before = read("s1")
    write_tables("mine", {"scholar_papers.sql": "select 1"})
    monkeypatch.setenv("CITESQL_QUERIES", "mine")
    assert read("s1") == before


@pytest.mark.parametrize(
    ("scholars", "options", "message"),
    [
        ([], {}, "at least one scholar"),
        (["nobody at all"], {}, "No scholar has"),
        (["paperless"], {}, "no paper up to the last year"),
        (["m1", "Name m1"], {}, "named twice"),
        (["m1", "odd"], {"age": 7}, "odd has no year 7. Give an --age from 1 to 6"),
        (["m1"], {"age": 0}, "no year 0"),
        (["m1"], {"output": "page.pdf"}, "name it page.html"),
        (["m1"], {"output": "absent/page.html"}, "a folder that exists"),
    ],
)
def test_refusals_leave_no_file(faculty, scholars, options, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.report(scholars, db=faculty, **{"output": "page.html"} | options)
    assert list(Path().iterdir()) == []


def test_the_database_is_never_the_output(small):
    with pytest.raises(citesql.CitesqlError, match="is a database"):
        citesql.report("s1", small)
    assert rows("select count(*) from scholars") == [(3,)]


def test_rounding_never_reaches_all_or_none():
    shares = [0, 0.0004, 0.004, 0.8, 0.994, 0.996, 0.99996, 1, 1 - 1e-15, None]
    assert " | ".join(map(percent, shares)) == (
        "0% | under 0.1% | 0.4% | 80% | 99.4% | 99.6% | over 99.9% | 100% | 100% | unknown"
    )
    assert " ".join(map(ordinal, [0, 0.004, 0.01, 0.11, 0.22, 0.93, 0.991, 1])) == (
        "0th 0.4th 1st 11th 22nd 93rd 99.1th 100th"
    )
    assert [points(0.9996, 3), points(0.004), points(1234.5)] == [
        "over 0.999",
        "under 0.01",
        "1,234.50",
    ]


def test_no_file_or_peer_is_named():
    papers = [Paper("Paper", 2015, {2016: 1})]
    export = made_exports.scopus(papers, 2015, 2020)
    files = {
        "Peerson roster.csv": "scholar_id,name\ncandidate,The Candidate\npeerson,Pat Peerson\n",
        "Peerson papers.csv": "paper_id,year,2015,2016,2017,2018,2019\np1,2015,1,1,1,1,1\n",
        "Peerson links.csv": "paper_id,scholar_id\np1,PEERSON\np1,candidate\n",
        "Peerson, Pat.csv": export,
    }
    citesql.load(write_tables("data", files), last_year=2019)
    assert rows("from data_problems where action ilike '%peerson%'")
    citesql.add_benchmark("rest", scholars="name <> 'pat peerson' or scholar_id = 'peerson'")
    text = read("candidate", benchmark="rest")
    assert "name <> '[another scholar]' or scholar_id = '[another scholar]'" in text
    assert "Scopus" in text and "Id spelled differently" in text
    assert "peerson" not in text.lower()
