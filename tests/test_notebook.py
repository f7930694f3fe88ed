import json

from helpers import ROOT

import citesql


def test_the_example_notebook_ranks_fits_and_plots():
    names = {}
    for cell in json.loads((ROOT / "examples/ranking.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    loaded = citesql.query("scholar_percentiles", age=10, db=names["con"])
    assert len(loaded) == 40
    assert names["ranking"].p5_percentile.tolist() == loaded.p5_percentile.tolist()
    assert len(fits := names["fits"]) == 400
    assert fits.ultimate_impact.notna().equals(fits.status.isin(["ok", "few citations"]))
    assert names["figure"].axes
