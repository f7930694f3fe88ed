import subprocess
import sys

import numpy as np
import pytest
import simulated

import citesql

TRUTH, CITATIONS = simulated.corpus(papers=2500, seed=2)
YEARLY = (
    CITATIONS.merge(TRUTH[["paper_id", "year"]], on="paper_id", suffixes=("", "_out"))
    .eval("age = year - year_out + 1")
    .query("year <= 2020")
    .pivot(index="paper_id", columns="age", values="citations")
    .reindex(TRUTH.paper_id)
    .fillna(0)
)
TOTALS, PAPERS = YEARLY.cumsum(axis=1), TRUTH.set_index("paper_id")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    db = tmp_path_factory.mktemp("studies") / "model.duckdb"
    citesql.load(simulated.tables(TRUTH, CITATIONS), db=db, last_year=2020)
    citesql.add_benchmark("high", papers="venue = 'High'", db=db)
    citesql.fit(db=db)
    return lambda name, **options: citesql.study(name, db=db, **options)


def aged(years):
    return TOTALS[PAPERS.year <= 2021 - years]


def test_listing_studies_imports_no_heavy_library():
    code = (
        "import sys, citesql.cli; from citesql.studies._catalog import available; found = available();"
        "assert all(study.description and study.parameters for study in found.values());"
        "assert 'citation_backtest' in found;"
        "assert not {'pandas', 'scipy', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_sample_histories_are_seeded_and_true(study):
    found = study("citation_histories", papers=7, from_year=1990, to_year=1995)
    assert found.paper_id.nunique() == 7
    assert found.published.between(1990, 1995).all()
    assert all(
        YEARLY.loc[row.paper_id, row.age] == row.yearly_citations for row in found.itertuples()
    )
    other = study("citation_histories", papers=7, from_year=1990, to_year=1995, seed=2)
    assert set(other.paper_id) != set(found.paper_id)


def test_only_fitness_changes_where_a_curve_ends(study):
    found = study("parameter_effects", years=2000, longevity=0.5)
    ends = found[found.age == 2000].groupby("varied").citations.std()
    assert ends["fitness"] > 100
    assert ends[["immediacy", "longevity"]].max() < 0.01


def test_early_citations_attachment_and_ageing_match_a_recount(study):
    for row in study("early_citations", late_age=20).itertuples():
        early = aged(20)[aged(20)[20].between(row.late_from, row.late_to)][2]
        assert (row.papers, row.mean_early) == (len(early), pytest.approx(early.mean()))
    attachment = study("preferential_attachment", age=4)
    assert attachment.papers.sum() == len(aged(4))
    for row in attachment.itertuples():
        alike = aged(4)[aged(4)[3].between(row.before_from, row.before_to)]
        assert row.mean_yearly_citations == pytest.approx((alike[4] - alike[3]).mean())
    passed = aged(20)[aged(20)[20] > 20].gt(20).idxmax(axis=1).value_counts()
    assert study("ageing").set_index("age").papers.to_dict() == passed.to_dict()


@pytest.mark.parametrize("options", [{}, {"fit": "least_squares"}, {"m": 15}])
def test_histories_collapse_onto_phi(study, options):
    bins = study("collapse", **options)
    assert bins.points.sum() == 30 * (aged(30)[30] > 30).sum()
    assert (bins.rescaled_citations - bins.universal_curve)[bins.points > 50].abs().max() < 0.02


def test_fitness_distributions_separate_the_venues(study):
    found = study("fit_distributions").query("parameter == 'fitness'")
    assert found.groupby("venue").density.sum().tolist() == pytest.approx([4, 4])
    means = (found.density * (found.bin_from + found.bin_to) / 8).groupby(found.venue).sum()
    assert means.tolist() == pytest.approx(TRUTH.groupby("venue").f.mean().tolist(), abs=0.08)
    assert set(study("fit_distributions", benchmark="high", year=[2000, 2001]).venue) == {"High"}


def test_equal_fitness_converges_and_equal_early_counts_diverge(study):
    variation = study("convergence").set_index(["selection", "age"]).variation
    assert variation["equal fitness", 20] < variation["equal fitness", 2] / 3
    early = aged(20)[aged(20)[2].between(5, 9)][20]
    assert variation["equal early citations", 20] == pytest.approx(early.std() / early.mean())
    assert variation["equal early citations", 20] > 3 * variation["equal early citations", 2]
    shares = study("convergence", show="distributions", venue=["high", "low"])
    assert set(shares.venue) == {"(all)", "High", "Low"}


@pytest.mark.parametrize("fit", ["prior", "least_squares"])
def test_a_journals_parameters_predict_its_impact_factor(study, fit):
    found = study("journals", venue="High", min_age=10, fit=fit).set_index("year")
    high = {
        year: YEARLY[(PAPERS.venue == "High") & (PAPERS.year == year)]
        for year in (1999, 2000, 2001)
    }
    assert found.observed_impact_factor[2000] == pytest.approx(high[2000][[2, 3]].values.mean())
    assert found.calendar_impact_factor[2001] == pytest.approx(
        np.r_[high[2000][2], high[1999][3]].mean()
    )
    assert (found.predicted_impact_factor / found.observed_impact_factor - 1).abs().median() < 0.04


@pytest.mark.parametrize("fit", ["prior", "least_squares"])
def test_an_envelope_narrows_with_training(study, fit):
    paper = aged(30)[30].idxmax()
    short, long = (
        study("paper_fit", paper=paper, train=age, fit=fit).set_index("age") for age in (5, 10)
    )
    assert short.citations[30] == TOTALS.loc[paper, 30]
    assert short.fitted[5] == pytest.approx(short.citations[5], rel=0.03)
    assert short.low.first_valid_index() == 5
    assert 0 < long.high[30] - long.low[30] < short.high[30] - short.low[30]


def test_the_papers_protocol_favours_the_true_model(study):
    scores = study("citation_backtest", train=10).set_index("model")
    assert set(scores.papers) == {(aged(30)[5] >= 10).sum()}
    assert scores.mean_pct_error["wsb"] < scores[scores.kind != "learned"].mean_pct_error.min()
    assert (
        scores.weighted_ks["wsb least squares"]
        < scores.weighted_ks[["logistic", "bass", "gompertz"]].min()
    )
    assert 0.75 < scores.coverage["wsb"] < 0.9


@pytest.mark.parametrize("show", ["z", "ks", "bins"])
def test_the_backtests_figures_account_for_every_paper(study, show):
    found = study("citation_backtest", cut=1995, horizon=3, show=show).query("model == 'wsb'")
    at_cut = TOTALS.values[np.arange(len(PAPERS)), (1995 - PAPERS.year).clip(0).values]
    papers = ((PAPERS.year <= 1991) & (at_cut >= 10)).sum()
    if show == "bins":
        assert found.papers.sum() == papers
        assert found.mean_actual.between(found.actual_from, found.actual_to).all()
    else:
        share = 1 - found.share_above if show == "z" else found.share_at_most
        assert set(found.papers) == {papers}
        assert share.is_monotonic_increasing and share.iloc[0] < 0.2 and share.iloc[-1] > 0.95


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("colapse", {}, "Did you mean 'collapse'"),
        ("collapse", {"yeras": 3}, "The study collapse has no option --yeras"),
        ("collapse", {"fit": "best"}, "--fit takes prior or least_squares"),
        ("collapse", {"years": 90}, "Lower --years"),
        ("journals", {"venue": "Hihg"}, "Did you mean 'High'"),
        ("paper_fit", {}, "needs --paper"),
        ("paper_fit", {"paper": "p1", "train": 99}, "--train must be"),
        ("citation_backtest", {"cut": 2020}, "earlier --cut"),
        ("citation_backtest", {"train": 5, "target_age": 60}, "No paper with 10 citations"),
    ],
)
def test_what_cannot_be_studied_is_said_in_a_sentence(study, name, options, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        study(name, **options)
