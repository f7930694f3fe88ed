"""Every row that is read is used, merged or set aside, and the summary says which."""

from helpers import SMALL, history, load, problems


def test_a_clean_load_uses_every_row():
    summary = load(SMALL, last_year=2006)
    assert [(kind.kind, kind.read, kind.used) for kind in summary.balance] == [
        ("papers", 5, 5),
        ("scholars", 3, 3),
        ("authorships", 6, 6),
        ("yearly counts", 8, 8),
    ]
    assert "Nothing was set aside" in str(summary)


def test_repeats_are_counted_even_where_nothing_is_odd():
    again = {"more.csv": "paper_id,year,citations\np1,2001,4\np1,2006,2\n"}
    summary = str(load(SMALL | again, last_year=2006))
    assert "yearly counts: 10 read, 8 used, 2 merged as repeats" in summary
    assert "Nothing was set aside" not in summary


def test_each_kind_of_row_balances():
    tables = {
        "p.csv": "paper_id,year\na,2000\na,2000\nb,2001\nc,2001\nundated,\n",
        "s.csv": "scholar_id,name\ns,One\ns,One\n",
        "a.csv": "paper_id,scholar_id\na,s\na,s\nb,other\nghost,s\nundated,s\n",
        "c.csv": "paper_id,year,citations\nc,2001,2\nc,2002,1\nghost,2001,1\n",
        "r.csv": "citing_id,cited_id,year\n"
        "b,a,2001\nb,a,2001\nb,a,2002\nb,b,\nb,c,\nb,outside,\noutside,a,2002\nnobody,a,\n",
    }
    assert list(map(tuple, load(tables, last_year=2002).balance)) == [
        ("papers", 5, 3, 1, 1),
        ("scholars", 2, 1, 1, 0),
        ("authorships", 5, 1, 1, 3),
        ("yearly counts", 3, 2, 0, 1),
        ("references", 8, 2, 2, 4),
    ]
    assert history("a") == {2000: 0, 2001: 1, 2002: 2}
    assert problems() >= {
        ("reference with two years", "a"),
        ("references not used", "c"),
        ("paper cites itself", "b"),
        ("unknown paper", "outside"),
        ("undated references", "nobody"),
    }
