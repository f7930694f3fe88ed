"""Comparing our rows with those that another program or brute force gives."""

import numpy as np

# The views' names for what brute_force.scholar_standings and future_percentiles give.
STANDING_COLUMNS = (
    "scholar_id, age, papers, citations, h_index, p5_score, citations_percentile, "
    "h_index_percentile, p5_percentile, peers"
)
FUTURE_COLUMNS = "scholar_id, from_age, age, p5_score, p5_percentile, peers"


def assert_matches(ours, expected, keys):
    assert len(ours) == len(expected) > 0
    both = expected.merge(ours, on=keys, suffixes=("", "_ours"), validate="one_to_one")
    assert len(both) == len(expected)
    for column in expected.columns.difference(keys):
        np.testing.assert_allclose(
            both[f"{column}_ours"].astype(float),
            both[column].astype(float),
            rtol=0,
            atol=1e-9,
            err_msg=column,
        )


def assert_keyed_rows(found, expected):
    """`expected` maps the first cells of each row to the others. None must meet None."""
    width = len(next(iter(expected), ()))
    ours = {row[:width]: row[width:] for row in found}
    assert ours.keys() == expected.keys()
    assert len(found) == len(ours), "a row is repeated"
    np.testing.assert_allclose(
        np.array([ours[key] for key in expected], float),
        np.array(list(expected.values()), float),
        rtol=0,
        atol=1.1e-9,
    )
