"""The manual's examples, run page by page in the order in which they stand."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, write_tables
from made_lists import scopus
from typer.testing import CliRunner

import citesql
from citesql.cli.commands import app

ON_THE_DEMO = ["querying.md", "safety.md", "for-analysts.md", "for-dashboards.md", "extension.md"]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall((ROOT / page).read_text("utf-8"))


def run(line):
    done = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert done.exit_code == 0, f"{line}\n{done.output}"
    return done.stdout


def follow(page):
    """Run a page's commands, Python and SQL. The demo, which takes a while, is there already."""
    names, examples = {}, 0
    for language, text in blocks(page):
        if language == "python":
            exec(text, names)
        elif language == "sql" and "$" not in text:
            assert len(citesql.run_sql(text)), text
        elif language == "sh":
            for line in text.splitlines():
                if line.startswith("citesql ") and line != "citesql demo":
                    run(line)
        examples += language in ("python", "sql", "sh")
    assert examples


@pytest.fixture(scope="module")
def smaller_demo(tmp_path_factory):
    """The fewest scholars whose ids have three digits, like those in the manual."""
    db = tmp_path_factory.mktemp("manual") / "citesql.duckdb"
    citesql.demo(db=db, scholars=100)
    return db


@pytest.mark.parametrize("page", ON_THE_DEMO)
def test_page_runs_on_the_demo(smaller_demo, page):
    shutil.copy(smaller_demo, "citesql.duckdb")
    follow(f"docs/{page}")


def test_the_readme_shows_what_the_commands_print():
    (shown,) = [text for language, text in blocks("README.md") if language == "console"]
    commands = re.findall(r"^\$ (.*)", shown, re.MULTILINE)
    assert commands[0] == "citesql demo"
    citesql.demo(forecast=False)
    printed = [line.split() for line in run(commands[1]).splitlines() if "sim-s" in line]
    expected = [line.split() for line in shown.splitlines() if "sim-s" in line]
    assert expected
    assert [row[: len(expected[0])] for row in printed[: len(expected)]] == expected


def test_the_committees_walk_through():
    page = "docs/for-committees.md"
    shown = dict(blocks(page))
    for number, name in enumerate(shown["text"].split()[:-1]):
        papers = [
            (f"Paper {year} of {name}", year, (2025 - year) * (year % 4 + number))
            for year in range(2017 - 7 * number, 2024)
        ]
        write_tables(".", {name: scopus(papers), "roster.csv": shown["csv"]})
    follow(page)
    assert "The Candidate" in Path("candidate.html").read_text("utf-8")


def test_every_command_in_the_manual_has_the_options_it_shows():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    lines = [
        line
        for page in pages
        for language, text in blocks(page)
        for line in text.splitlines()
        if language == "sh" and line.startswith("citesql ")
    ]
    assert len(lines) > 50
    for line in lines:
        words = shlex.split(line, comments=True)
        named = re.match(r"citesql( (benchmark|fetch|query|spark|study|plot) [\w-]+| \w+)", line)[0]
        known = re.findall(r"--[\w-]+", run(f"{named} --help"))
        assert [word for word in words if word.startswith("--") and word not in known] == [], line


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings
                ]
                assert anchor in slugs, (page.name, target, anchor)
