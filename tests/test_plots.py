import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, SMALL, write_tables
from matplotlib import font_manager
from matplotlib.text import Text

import citesql
from citesql import CitesqlError
from citesql.db import named_queries
from citesql.plots import catalog, finishing, scholar, svg
from citesql.studies import _catalog as studies

ODD = '_<script>alert(1)</script> $x^2$ "O\'Neil" 王小明'
WHO = {"scholar": "s030", "benchmark": "tenured"}
BACKTEST = {"train": 5, "target_age": 12, "min_citations": 3, "papers": 40}
# Options that suit the small corpus, and the columns of the rows that must be found in a line.
CASES = [
    ("career", WHO, ("age", "h_index_percentile")),
    ("beam", WHO, None),
    ("compare_scholars", {"scholar": ["s030", "s200"]}, None),
    ("ways_of_counting", WHO, None),
    ("paper_fit", {"paper": "p0003"}, ("age", "fitted")),
    ("paper_percentiles", {"paper": "p0003"}, ("age", "percentile")),
    ("artificial_scholars", {"years": 8}, ("age", "citations_percentile")),
    ("class_agreement", {"age": 5}, None),
    ("papers_and_careers", {"span": 5}, None),
    ("robustness", {"paper_score": "max", "years": 5}, ("age", "mean_distance")),
    ("totals_only", {"peers": 5}, None),
    ("stationarity", {}, ("first_year", "mean")),
    ("unit_roots", {"years": 12, "sample": 10}, None),
    ("percentile_backtest", {"horizon": 2}, None),
    ("attrition", {"horizon": 2}, None),
    ("percentile_groups", {"age": 15}, ("late_percentile", "early_percentile")),
    ("percentile_paths", {"age": 15}, None),
    ("prediction", {"years": 10, "task": "paper"}, ("age", "r_squared")),
    ("prediction_features", {"years": 20, "task": "paper", "from_age": 5}, None),
    ("stability", {"indicator": "paper"}, None),
    ("stability_density", {"from_age": 5, "age": 10}, None),
    ("indicators", {"from_age": 5}, None),
    ("ageing", {"citations": 3, "years": 10}, ("log_time", "density")),
    ("citation_histories", {"papers": 5}, None),
    ("early_citations", {"late_age": 10}, ("mean_late", "mean_early")),
    ("preferential_attachment", {}, ("mean_before", "mean_yearly_citations")),
    ("collapse", {"years": 15}, ("rescaled_time", "rescaled_citations")),
    ("collapse", {"years": 15, "show": "points"}, ("rescaled_time", "rescaled_citations")),
    ("convergence", {"years": 15}, ("age", "variation")),
    ("convergence", {"years": 15, "show": "distributions"}, None),
    ("fit_distributions", {"year": 1995, "min_papers": 5}, None),
    ("journals", {}, ("year", "longevity")),
    ("parameter_effects", {}, ("age", "yearly_citations")),
    ("citation_backtest", BACKTEST, None),
    ("citation_backtest", BACKTEST | {"show": "z"}, ("z", "share_above")),
    ("citation_backtest", BACKTEST | {"show": "bins"}, ("mean_actual", "predicted_median")),
    ("citation_coverage", {"horizon": 3}, None),
]


@pytest.fixture(scope="module")
def db(careers_original, tmp_path_factory):
    """Read-only, with forecasts and some of the prediction study's scores."""
    path = Path(shutil.copy(careers_original, tmp_path_factory.mktemp("plots") / "c.duckdb"))
    citesql.add_indicator("sleeping_beauty", "g_index", db=path)
    citesql.forecast(db=path, horizons=[2])
    citesql.study("prediction", db=path, years=10, task="paper")
    path.chmod(0o444)
    return path


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    quoted = '"' + ODD.replace('"', '""') + '"'
    tables = {
        name: text.replace("Scholar One", quoted).replace("Café society", quoted)
        for name, text in SMALL.items()
    }
    citesql.load(write_tables(folder / "data", tables), db=folder / "odd.duckdb", last_year=2006)
    return folder / "odd.duckdb"


def words(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text))


def marks(figure, label):
    [line] = [line for line in figure.axes[0].lines if line.get_label().strip() == label]
    return line.get_xydata()


def svg_texts(markup):
    return [
        node.text for node in ElementTree.fromstring(markup).iter() if node.tag.endswith("text")
    ]


@pytest.mark.parametrize(("name", "options", "columns"), CASES, ids=[case[0] for case in CASES])
def test_a_plot_draws_its_rows_on_labelled_axes(db, name, options, columns):
    figure = citesql.plot(name, db=db, **options)
    assert figure.axes[0].has_data()
    assert figure.axes[0].get_ylabel() and any(axes.get_xlabel() for axes in figure.axes)
    assert "simulated" not in words(figure)
    if columns:
        rows = citesql.study(catalog.find(name).source.name, db=db, **options)
        wanted = {tuple(row) for row in rows[list(columns)].dropna().astype(float).round(6).values}
        drawn = {
            tuple(xy)
            for axes in figure.axes
            for line in axes.lines
            for xy in line.get_xydata().round(6)
        }
        assert wanted and wanted <= drawn


def test_every_study_and_published_figure_has_a_tested_and_documented_plot():
    figures = [name for name, query in named_queries.available().items() if "Fig" in query.help]
    assert {*studies.available(), *figures} <= {*catalog.PLOTS, *catalog.OTHER_NAMES}
    assert {case[0] for case in CASES} == set(catalog.PLOTS) == set(citesql.list_plots()["plot"])
    manual = (ROOT / "docs/plots.md").read_text("utf-8")
    assert [name for name in catalog.PLOTS if f"`{name}`" not in manual] == []


def test_an_outsider_s_forecast_and_interval_are_the_query_s(db):
    figure = citesql.plot("career", db=db, **WHO)
    [row] = citesql.query("scholar_forecasts", db=db, **WHO).itertuples()
    assert marks(figure, "S_P5 forecast").tolist() == [[row.age, row.percentile]]
    [bars] = [item for item in figure.axes[0].collections if item.get_label() == "80% interval"]
    assert bars.get_segments()[0].tolist() == [[row.age, row.low], [row.age, row.high]]
    assert "Not a member" in words(figure)


def test_grids_put_each_number_in_its_own_cell(db):
    [axes] = citesql.plot("stability", db=db, indicator="future").axes
    earlier, later = (
        [int(t.get_text()) for t in side]
        for side in (axes.get_yticklabels(), axes.get_xticklabels())
    )
    cells = {
        (earlier[int(t.get_position()[1])], later[int(t.get_position()[0])]): t.get_text()
        for t in axes.texts
    }
    rows = citesql.query("stability", db=db, indicator="future")
    assert cells == {(row.from_age, row.age): f"{row.correlation:.2f}" for row in rows.itertuples()}

    options = {"db": db, "from_age": 5, "age": 10, "bins": 4}
    image = citesql.plot("stability_density", **options).axes[0].images[0].get_array()
    for row in citesql.query("stability_density", **options).itertuples():
        assert image[int(row.later * 4), int(row.earlier * 4)] == row.share


def test_stored_scores_are_those_of_the_study_with_the_same_options(careers):
    options = {"years": 10, "task": "paper", "age": 8, "model": "markov,ridge"}
    runs = [citesql.study("prediction", tune=tune, **options) for tune in (False, True)]
    for tune, scores in zip((False, True), runs, strict=True):
        pd.testing.assert_frame_equal(
            citesql.query("prediction_scores", tune=tune, **options), scores
        )


def test_unknown_years_are_gaps(db):
    rows = citesql.query("scholar_percentiles", db=db, **WHO)
    rows.loc[rows["age"] <= 3, rows.columns.str.contains("percentile")] = None
    figure = scholar.career(rows)
    assert np.isnan(marks(figure, "S_P5 (paper score)")[:4, 1]).tolist() == [1, 1, 1, 0]
    assert "S_P5 unknown" in words(figure)
    assert "No percentile is known." in words(scholar.career(rows[:3]))


@pytest.mark.parametrize("count", [1, 1000])
def test_a_beam_shows_every_paper_apart_and_in_its_year(count):
    years = 2020 - np.arange(count) % 20
    papers = pd.DataFrame({"year": years, "percentile": 0.25, "is_provisional": years > 2016})
    figure = scholar.beam(pd.concat([papers, papers[:1].assign(percentile=np.nan)]))
    young = marks(figure, "Young paper, provisional")
    assert sorted(young[:, 0].round()) == sorted(years[years > 2016])
    assert len({*young[:, 0], *(marks(figure, "Paper")[:, 0] if count > 1 else ())}) == count
    assert "Not shown: 1 with no known rank" in words(figure)


def test_a_member_who_is_their_own_only_peer_has_no_percentile_drawn(small):
    citesql.add_benchmark("two", scholars="scholar_id in ('s1', 's3')")
    rows = citesql.query("scholar_percentiles", scholar="s1", benchmark="two")
    assert list(rows.peers) == [2, 2, 2, 1, 1, 1, 1]
    career = citesql.plot("career", scholar="s1", benchmark="two")
    both = citesql.plot("compare_scholars", scholar=["s1", "s3"], benchmark="two")
    lines = [marks(career, label) for label in scholar.INDICATORS.values()]
    for line in (*lines, marks(both, "Scholar One")):
        assert list(np.isnan(line[:, 1])) == list(rows.peers == 1)
    # An outsider's only peer is somebody else.
    outsider = citesql.plot("career", scholar="s2", benchmark="two")
    assert not np.isnan(marks(outsider, "S_P5 (paper score)")).any()


def test_names_and_titles_come_out_as_typed(odd):
    for name, options in (("career", {"scholar": "s1"}), ("paper_fit", {"paper": "p1"})):
        citesql.plot(name, db=odd, output="odd.svg", **options)
        assert ODD in svg_texts(Path("odd.svg").read_text("utf-8"))
    figure = citesql.plot("compare_scholars", db=odd, scholar=["s1", "s2"])
    assert ODD in [text.strip() for text in svg_texts(svg.inline(figure))]


@pytest.mark.filterwarnings("error:Glyph")
def test_chinese_comes_from_an_installed_font(odd, caplog):
    if not any(finishing._covered(path, {"王"}) for path in finishing._installed_fonts()):
        pytest.skip("no Chinese font is installed")
    citesql.plot("beam", db=odd, scholar="s1").savefig("odd.png")
    assert "No installed font" not in caplog.text


@pytest.mark.filterwarnings("error:Glyph")
def test_without_a_font_a_note_says_so(odd, monkeypatch, caplog):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    citesql.plot("beam", db=odd, scholar="s1", output="odd.png")
    assert "No installed font has 小明王" in caplog.text


def test_inline_figures_can_share_a_page(db):
    figure = scholar.beam(citesql.query("scholar_papers", db=db, **WHO))
    first, second = (svg.inline(figure, prefix) for prefix in "ab")
    ids = [set(re.findall(r' id="([^"]+)"', markup)) for markup in (first, second)]
    used = set(re.findall(r'(?:href="#|url\(#)([^")]+)', first))
    assert used and used <= ids[0] and not ids[0] & ids[1]
    assert first.startswith("<svg ") and "<style" not in first


def test_the_user_s_settings_are_neither_used_nor_changed(db):
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        before = dict(dict.items(matplotlib.rcParams))
        figure = citesql.plot("beam", db=db, output="beam.pdf", **WHO)
        assert dict(dict.items(matplotlib.rcParams)) == before
    assert figure.axes[0].get_facecolor() == (1, 1, 1, 1)
    assert Path("beam.pdf").read_bytes().startswith(b"%PDF")
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_simulated_data_is_marked():
    citesql.demo(scholars=5, forecast=False)
    text = words(
        citesql.plot("career", scholar=citesql.query("scholar_percentiles")["scholar_id"][0])
    )
    assert "This is simulated data" in text and "until `citesql forecast` has run" in text


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("carer", {}, "Did you mean 'career'"),
        ("career", {}, "The plot career needs --scholar"),
        ("career", WHO | {"age": 3}, "has no option --age"),
        ("career", WHO | {"output": "x.gif"}, "end it in .png, .svg or .pdf"),
        ("career", WHO | {"output": "absent/x.png"}, "a folder that exists"),
        (
            "stationarity",
            {"age": 90, "output": "x.png"},
            "`citesql query stationarity --age 90` gives no rows",
        ),
        ("prediction", {"seed": 4}, "run `citesql study prediction --seed 4` first"),
        ("prediction", {"years": 10, "measure": "x"}, "--measure takes one of"),
    ],
)
def test_what_cannot_be_drawn_gets_a_sentence_and_no_file(db, name, options, message):
    with pytest.raises(CitesqlError, match=re.escape(message)):
        citesql.plot(name, db=db, **options)
    assert list(Path().iterdir()) == []


def test_the_command_lists_explains_and_draws(db, cli):
    assert "paper_fit" in cli("plot").stdout
    assert "--measure" in cli("plot", "prediction", "--help").stdout
    assert "--output beam.png" in cli("plot", "beam", "--scholar", "s030", fails=True).stderr
    cli("plot", "career", "--scholar", "s030", "--db", db, "--output", "career.png")
    assert Path("career.png").read_bytes().startswith(b"\x89PNG")


def test_other_commands_do_not_import_matplotlib():
    code = (
        "import sys, citesql.cli.commands; assert not {'matplotlib', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
