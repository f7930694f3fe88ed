import numpy as np
import pandas as pd
import pytest
from careers import LAST, load, tables

import citesql


def features(task, age, **options):
    found = citesql.study("prediction_features", task=task, from_age=age, years=10, **options)
    return found.set_index("subject_id").drop(columns="age")


def mid_rank(value, peers):
    peers = peers.dropna()
    return ((peers < value).sum() + (peers == value).sum() / 2) / len(peers)


class ByHand:
    """The measures of Tables S2 and S3, from the input tables."""

    def __init__(self):
        given = tables()
        self.published = given["papers"].set_index("paper_id").year
        self.authorships = given["authorships"]
        counts = given["citations"].set_index(["paper_id", "year"]).citations.to_dict()
        histories = {
            paper: pd.Series([counts.get((paper, year), 0) for year in range(first, LAST + 1)])
            for paper, first in self.published.items()
        }
        self.yearly = pd.DataFrame(histories).T
        self.totals = self.yearly.cumsum(axis=1)
        self.whole = citesql.run_sql("from scholar_percentiles where benchmark = 'all'")
        self.latest = citesql.run_sql(
            "from scholar_future_percentiles where benchmark = 'all' and age = from_age + 1"
        )

    def paper(self, paper, year):
        place = year - self.published[paper]
        total, yearly = self.totals.loc[paper, place], self.yearly.loc[paper, place]
        return {
            "pub_cit_cumulative": total,
            "pub_cit_yearly": yearly,
            "pub_cit_peryear": total / (place + 1),
            "pub_rp_cumulative": mid_rank(total, self.totals[place]),
            "pub_rp_yearly": mid_rank(yearly, self.yearly[place]),
        }

    def scholar(self, scholar, year):
        years = self.published[self.authorships.query("scholar_id == @scholar").paper_id]
        papers = pd.DataFrame([self.paper(paper, year) for paper in years.index[years <= year]])
        best, age = np.sort(papers.pub_cit_cumulative)[::-1], year - years.min() + 1
        ranks = np.arange(1, len(best) + 1)
        then = f"scholar_id == '{scholar}' and age == {age}"
        return {
            "aut_cit_cumulative": best.sum(),
            "aut_cit_yearly": papers.pub_cit_yearly.sum(),
            "aut_cit_peryear": best.sum() / age,
            "aut_cit_perpaper": best.mean(),
            "aut_npub_cumulative": len(best),
            "aut_npub_yearly": (years == year).sum(),
            "aut_h_index": (best >= ranks).sum(),
            "aut_g_index": (best.cumsum() >= ranks**2).sum(),
            "aut_maxcit_pub": best[0],
            "aut_rprp5_cumulative": self.whole.query(then).p5_percentile.item(),
            "aut_rprp5_yearly": self.latest.query(then).p5_percentile.item(),
        } | {f"{n}_{how}": papers[n].agg(how) for n in papers for how in ("min", "mean", "max")}

    def paper_with_authors(self, paper, year):
        authors = self.authorships.query("paper_id == @paper").scholar_id
        means = pd.DataFrame([self.scholar(author, year) for author in authors]).mean()
        return self.paper(paper, year) | means.to_dict()


def with_changes(measure, subject, year):
    now, before = (pd.Series(measure(subject, when)) for when in (year, year - 2))
    return pd.concat([now, (now - before).add_suffix("_delta")])


def test_features_are_those_of_the_two_tables(careers):
    by_hand = ByHand()
    papers, scholars = features("paper", 5), features("scholar", 7)
    assert (papers.shape[1], scholars.shape[1]) == (30, 42)

    shared = by_hand.authorships[by_hand.authorships.duplicated("paper_id")].paper_id
    for paper in [papers.index[0], *papers.index.intersection(shared)[-2:]]:
        expected = with_changes(by_hand.paper_with_authors, paper, by_hand.published[paper] + 4)
        assert papers.loc[paper].to_dict() == pytest.approx(
            dict(expected[papers.columns]), abs=1e-7
        )
    for scholar in scholars.aut_npub_cumulative.nlargest(2).index:
        year = by_hand.whole.query("scholar_id == @scholar and age == 7").year.item()
        expected = with_changes(by_hand.scholar, scholar, year)[scholars.columns]
        assert scholars.loc[scholar].to_dict() == pytest.approx(dict(expected), abs=1e-7)


def test_later_citations_do_not_reach_the_features():
    """Two careers differ only after age 5. Swapping those years changes each one's citations, and
    leaves every distribution that they are ranked in as it was."""

    def corpus(name, rising):
        given = tables()
        works = [(f"{who}{year}", year, who) for who in "xy" for year in (2000, 2003)]
        cited = [
            (paper, year, 1 if year <= 2004 else 40 * (who == rising))
            for paper, published, who in works
            for year in range(published, LAST + 1)
        ]
        more = {
            "papers": [(paper, year, "A") for paper, year, _ in works],
            "scholars": [("x", True), ("y", True)],
            "authorships": [(paper, who) for paper, _, who in works],
            "citations": cited,
        }
        for table, rows in more.items():
            given[table] = pd.concat(
                [given[table], pd.DataFrame(rows, columns=given[table].columns)]
            )
        return load(given, name)

    rises, fades = corpus("rises.duckdb", "x"), corpus("fades.duckdb", "y")
    for task, subject in (("paper", "x2000"), ("scholar", "x")):
        one, other = (features(task, [5, 6], db=db).loc[subject] for db in (rises, fades))
        assert one.iloc[0].notna().all()
        assert one.iloc[0].equals(other.iloc[0])
        assert not one.iloc[1].equals(other.iloc[1])


def test_features_rank_within_the_benchmarks_groups(careers):
    citesql.add_benchmark("fields", within="field", scholars="true")
    citesql.add_benchmark("field_a", papers="field = 'A'")
    alone, grouped = (features("paper", 5, benchmark=name) for name in ("field_a", "fields"))
    columns = ["pub_rp_cumulative", "pub_rp_yearly"]
    assert grouped.loc[alone.index, columns].equals(alone[columns])


def test_a_paper_without_authors_has_unknown_author_features():
    given = tables()
    load({name: given[name] for name in ("papers", "citations")}, "citesql.duckdb")
    found = features("paper", 5)
    assert found.filter(like="aut_").isna().all(axis=None)
    assert found.filter(regex="^pub_").notna().all(axis=None)
    scores = citesql.study("prediction", model="ridge", from_age=5, age=6, years=10)
    assert scores.status.tolist() == ["fitted", "too few cases", "too few cases"]
    assert scores.r_squared[0] > 0.9
