import csv
import io

import pandas as pd
import pytest
from helpers import load, results, rows

import citesql

# The papers, and the citations in the file's year columns and lumps, later years included.
TOTALS = {
    "web_of_science/2017_author_sbegueria.txt": (88, 3472),
    "web_of_science/2018_query.xls": (93, 1098),
    "web_of_science/2021_query_batch_4001_to_4052.xls": (52, 0),
    "web_of_science/2026_author_portuguese_ui.txt": (21, 89),
    "scopus/2017_edited_single_header.csv": (538, 6632),
    "scopus/2022_author.csv": (35, 689),
    "scopus/2025_author_nonzero_lumps.csv": (15, 117),
    "openalex/2022_single_work.extracted.json": (1, 397),
    "openalex/2026-03_single_work.json": (1, 30625),
    "openalex/2025-10_page_truncated_authors.json": (50, None),
    "openalex/2025-10_page_most_cited.json": (50, None),
    "openalex/2025-09_author_works.json": (25, None),
    "openalex/cursor_page_*.json": (2, 10188),
    "google_scholar/2025_author_filled.json": (32, None),
    "google_scholar/2021_author_partly_filled.json": (463, None),
}


@pytest.mark.parametrize("name", TOTALS)
def test_papers_and_totals(shared, name):
    papers, citations = TOTALS[name]
    assert citesql.load(shared / "formats" / name, all_types=True).papers == papers
    assert citations is None or rows("select sum(total) from cs_base.histories") == [(citations,)]


def test_a_tally_of_works_is_refused(shared):
    with pytest.raises(citesql.CitesqlError, match=r"no citation counts.*citesql fetch openalex"):
        citesql.load(shared / "formats/openalex/2026-03_group_by_type.json")


def test_the_physicists_reports_equal_their_plain_tables(shared):
    summary = citesql.load(shared / "formats/web_of_science/physicists", scholar_per_file=True)
    assert (summary.scholars, summary.last_year) == (56, 2018)
    loaded = rows(
        "select source, row_count, sum(total - lump) from sources "
        "join (select source_id, sha256 from cs_base.sources) using (sha256) "
        "join cs_base.histories using (source_id) group by all"
    )
    expected = pd.read_csv(shared / "expected/physicists_reports.csv")
    assert sorted(loaded) == sorted(expected.itertuples(index=False, name=None))
    assert rows("select count(*) from scholars where is_incomplete") == [
        ((expected.rows == 500).sum(),)
    ]

    citesql.load(shared / "data/physicists", db="plain.duckdb")
    careers = (
        "select scholar_id, age, papers, citations, h_index, p5_score, p5_percentile "
        "from scholar_percentiles order by all"
    )
    assert rows(careers) == rows(careers, "plain.duckdb")


@pytest.mark.parametrize(
    "name", ["web_of_science/2026_author_portuguese_ui.txt", "scopus/2025_author_nonzero_lumps.csv"]
)
def test_an_export_saved_again_by_a_spreadsheet(shared, name):
    original = shared / "formats" / name
    citesql.load(original)
    for separator, encoding in [(";", "utf-8"), ("\t", "utf-16")]:
        resaved = io.StringIO()
        csv.writer(resaved, delimiter=separator).writerows(
            csv.reader(original.read_text("utf-8-sig").splitlines())
        )
        load({"export.csv": resaved.getvalue().encode(encoding)}, db=f"{encoding}.duckdb")
        assert results(f"{encoding}.duckdb") == results()
