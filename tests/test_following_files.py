"""The ledger follows the user's files as they are corrected, renamed, copied and deleted."""

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
from helpers import SMALL, history, load, results, rows, write_tables
from made_exports import Paper, json_lines, scholarly, scopus, web_of_science, work

import citesql
from citesql import CitesqlError


def papers(word, count, year=2014):
    cited = dict.fromkeys(range(year, 2021), 2)
    return [Paper(f"{word} study {n}", year, cited, page=str(n)) for n in range(count)]


def report(listed, through=2020, name="Doe, Jan"):
    return web_of_science(listed, through, f"AUTHOR: ({name})")


OWN, STRANGERS = papers("Own", 4), papers("Stranger", 2, 1995)
VENDORS = {
    "Web of Science": report,
    "Scopus": lambda listed: scopus(listed, 1990, 2020),
    "Google Scholar": lambda listed: json.dumps(scholarly("abc", listed)),
    "OpenAlex": lambda listed: json_lines(work(f"W{n}", each) for n, each in enumerate(listed)),
}
LESS_ONE = SMALL["scholars.csv"].rpartition("s3,")[0]


def records():
    return dict(rows("select scholar_id, count(*) from authorships group by 1"))


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_cleaned_export_replaces_the_earlier_one_and_keeps_its_owner(vendor):
    load({"doe.txt": VENDORS[vendor](OWN + STRANGERS)}, scholar="doe")
    summary = load({"doe.txt": VENDORS[vendor](OWN)})
    assert (summary.papers, records()) == (4, {"doe": 4})
    assert '2 papers left: "Stranger study 0" (1995), "Stranger study 1" (1995)' in str(summary)


def test_a_paper_whose_year_was_corrected_is_one_paper():
    load({"doe.csv": scopus(OWN, 2006, 2020)})
    summary = load({"doe.csv": scopus([*OWN[:3], replace(OWN[3], year=2015)], 2006, 2020)})
    assert summary.papers == 4
    assert "no paper left" in str(summary)


def test_a_further_batch_under_the_same_name_adds_until_told_to_replace():
    load({"doe.txt": report(OWN)})
    assert "adds to 1 earlier download" in str(load({"doe.txt": report(STRANGERS)}))
    assert records() == {"Doe, Jan": 6}
    assert load({}, replace=True).papers == 2


@pytest.mark.parametrize(("answer", "count"), [(True, 4), (False, 7)])
def test_a_download_that_shares_a_few_papers_is_asked_about_once(answer, count):
    load({"doe.txt": report(OWN)})
    with pytest.raises(CitesqlError, match=r"1 of the 4 papers.*--replace.*--add"):
        load({"doe.txt": report(OWN[:1] + papers("Other", 3))})
    assert load({}, replace=answer).papers == load({}).papers == count


@pytest.mark.parametrize(
    ("name", "through", "at_once"),
    [("doe (1).txt", 2020, False), ("doe (1).txt", 2020, True), ("2021/a.txt", 2021, True)],
)
def test_a_later_export_beside_the_earlier_one_stands_alone(name, through, at_once):
    write_tables("data", {"doe.txt": report(OWN + STRANGERS)})
    if not at_once:
        load({})
    assert "Stranger study 1" in str(load({name: report(OWN, through)}))
    again = load({})
    assert again.papers == 4
    assert f"Passed over data/doe.txt: an export that data/{name} has replaced" in str(again)


def test_two_exports_in_no_known_order_are_asked_about():
    with pytest.raises(CitesqlError, match="Move the outdated one away"):
        load({"a.txt": report(OWN), "b.txt": report(OWN + STRANGERS)})
    citesql.load("data/b.txt")
    assert citesql.load("data/a.txt").papers == load({}).papers == 4


def test_a_file_that_counts_for_two_people_is_replaced_for_both():
    def works(count):
        return {"works.json": json_lines(work(f"W{n}", OWN[n]) for n in range(count))}

    load(works(4), scholar="ann")
    load({}, scholar="bo")
    load(works(3))
    assert records() == {"ann": 3, "bo": 3}


def test_a_few_papers_exported_later_do_not_replace_a_whole_record_unasked():
    load({"doe.txt": report(OWN)})
    with pytest.raises(CitesqlError, match="--replace"):
        load({"one.txt": report(OWN[:1], 2021)})


def test_a_corrected_export_may_be_given_its_owner_at_once():
    load({"doe.txt": report(OWN + STRANGERS)})
    load({"doe.txt": report(OWN)}, scholar="doe")
    assert records() == {"doe": 4}


def test_two_spans_of_years_both_count():
    long = [Paper("Long lived", 2000, dict.fromkeys(range(2000, 2021), 1))]
    load({"doe.csv": scopus(long, 2000, 2010)})
    load({"doe.csv": scopus(long, 2011, 2020)})
    assert history(rows("select paper_id from papers")[0][0])[2004] == 5


def test_a_report_in_batches_is_exported_anew():
    def batches(listed):
        return {"savedrecs.txt": report(listed[:500]), "savedrecs (1).txt": report(listed[500:])}

    own = papers("Own", 501)
    assert load(batches(own[:500] + STRANGERS)).papers == 502
    assert "2 papers left" in str(load(batches(own[::-1])))
    assert records() == {"Doe, Jan": 501}


def test_namesakes_are_asked_about_and_the_answer_is_kept():
    files = {"forestry.txt": report(OWN), "physics.txt": report(STRANGERS)}
    with pytest.raises(CitesqlError, match=r"both count for Doe, Jan.*--add.*--scholar-per-file"):
        load(files)
    assert load({}, scholar_per_file=True, db="two.duckdb").scholars == 2
    load({}, replace=False)
    load({"forestry.txt": report(OWN[:3]), "physics.txt": report(STRANGERS[:1])})
    assert records() == {"Doe, Jan": 4}


def test_one_file_name_in_two_folders_is_not_one_person():
    def files(name):
        return {f"{who}/{name}": f"id,year,2015,2016\n{who},2015,1,2\n" for who in ("ann", "bo")}

    load(files("export.csv"), scholar_per_file=True)
    assert records() == {"ann": 1, "bo": 1}
    with pytest.raises(CitesqlError, match="both count for mine"):
        load(files("mine.csv"), "other", scholar_per_file=True)


def test_a_renamed_folder_keeps_its_files_options_and_says_which_are_gone():
    load(SMALL | {"sub/more.csv": "paper_id,year\np9,2001\n"})
    write_tables("data", {"werke.csv": "Key,Jahr\np7,2001\n"})
    citesql.load("data/werke.csv", columns="paper_id=Key,year=Jahr")
    Path("data").rename("new")
    shutil.rmtree("new/sub")
    edits = {"scholars.csv": LESS_ONE, "werke.csv": "Key,Jahr\np8,2001\n"}
    summary = load(edits, "new", encoding="utf-8")
    assert (summary.scholars, summary.papers) == (2, 7)
    assert "Gone new/sub/more.csv: it still counts; `citesql unload new/sub/more.csv`" in str(
        summary
    )
    assert citesql.unload("new/sub/more.csv").papers == 6


def test_an_edited_copy_of_a_folder_is_asked_about():
    load(SMALL)
    shutil.copytree("data", "copy")
    with pytest.raises(CitesqlError, match=r"copy/scholars\.csv.*--replace"):
        load({"scholars.csv": LESS_ONE}, "copy")
    assert load({}, "copy", replace=True).scholars == 2
    assert {Path(path).parent.name for (path,) in rows("select path from sources")} == {"copy"}


def test_a_new_answer_or_new_readers_read_a_file_again():
    load(SMALL, repeats="once")
    assert set(load({}, first_age=1).files.status) == {"replaced"}
    assert set(load({}, repeats="once").files.status) == {"unchanged"}
    with duckdb.connect("citesql.duckdb") as con:
        con.execute("update cs_base.sources set reading = null")
    assert str(load({})).count("read again by this release") == 4
    assert rows("select options, count(*) from cs_base.sources group by 1") == [
        ('{"first_age": "1", "repeats": "once"}', 4)
    ]


@pytest.mark.parametrize("named", ["data", "data/**/*.csv"])
def test_links_are_followed_once_and_what_cannot_be_read_is_refused(named, monkeypatch):
    write_tables("elsewhere", SMALL)
    Path("data/locked").mkdir(parents=True)
    Path("data/linked").symlink_to("../elsewhere")
    Path("elsewhere/loop").symlink_to("../data")
    assert list(citesql.load(named).files.status) == ["loaded"] * 4
    Path("elsewhere/scholars.csv").unlink()
    assert "Gone elsewhere/scholars.csv" in str(citesql.load(named))
    Path("data/unplugged").symlink_to("../drive")
    with pytest.raises(CitesqlError, match="unplugged cannot be read"):
        citesql.load(named)
    Path("data/unplugged").unlink()
    iterdir = Path.iterdir

    def guarded(folder):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", guarded)
    with pytest.raises(CitesqlError, match=r"locked cannot be read \(Permission denied"):
        citesql.load(named)


class Folder:
    """Files as lists of rows or papers, which a user keeps correcting and renaming."""

    def __init__(self, seed):
        self.random, self.path, self.count = random.Random(seed), Path("folder"), 0
        ids = range(12)
        self.files = {
            "papers.csv": ("paper_id,year", [f"p{n},{2010 + n % 4}" for n in ids]),
            "sub/roster.csv": ("scholar_id,tenured", [f"s{n},yes" for n in ids]),
            "sub/wrote.csv": ("paper_id,scholar_id", [f"p{n},s{n}" for n in ids]),
            "cited.csv": ("paper_id,year,citations", [f"p{n},2020,{n + 1}" for n in ids]),
            "ann.txt": (report, papers("Ann's", 12)),
            "sub/bo.csv": (lambda listed: scopus(listed, 2006, 2020), papers("Bo's", 12)),
        }
        self.write()

    def write(self):
        shutil.rmtree(self.path, ignore_errors=True)
        texts = {
            name: form(items) if callable(form) else "\n".join([form, *items])
            for name, (form, items) in self.files.items()
        }
        write_tables(self.path, texts)

    def change(self):
        self.count += 1
        name = self.random.choice(sorted(self.files))
        form, items = self.files[name]
        steps = self.random.sample(["drop", "correct", "rename", "rename folder"], 2)
        if "drop" in steps:
            items.pop(self.random.randrange(len(items)))
        if "correct" in steps and callable(form):
            items[0] = replace(items[0], year=items[0].year - 1, cited={2020: 1})
        elif "correct" in steps:
            items[0] = items[0].replace("yes", "no").replace(",2010", ",2009").replace(",s", ",s1")
        if "rename" in steps:
            self.files[f"file{self.count}{Path(name).suffix}"] = self.files.pop(name)
        if "rename folder" in steps:
            self.path = self.path.rename(f"folder{self.count}")
        self.write()


@pytest.mark.parametrize("seed", range(3))
def test_any_corrections_renames_and_reloads_equal_a_fresh_load(seed):
    folder = Folder(seed)
    options = {"mix_databases": True, "scholar_per_file": seed % 2 == 1, "last_year": 2019}
    citesql.load(folder.path, **options)
    for step in range(3):
        for _ in range(folder.random.randint(1, 4)):
            folder.change()
        citesql.load(folder.path, **options)
        citesql.load(folder.path, db=f"{step}.duckdb", **options)
        assert results() == results(f"{step}.duckdb")
