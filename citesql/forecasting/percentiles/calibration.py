"""From replayed cases to the coefficients and margins of one benchmark, task and horizon."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from citesql.forecasting.percentiles.models import SIMPLE
from citesql.udfs import markov
from citesql.udfs.lists import to_floats, to_numpy
from citesql.udfs.markov import BANDS

# The lowest percentile of each tier that has its own margins. The ends move least, and outsiders
# crowd at the very bottom.
TIERS = (0.0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9)


def calibrate(
    replayed: pa.Table, needed: Sequence[tuple[str, str, int]]
) -> Iterator[dict[str, Any]]:
    """One row per tier of each needed population, model and band that has enough cases."""
    columns = {name: to_floats(replayed[name]) for name in ("level", "change", "actual")}
    subject, bands, tiers = (to_numpy(replayed[name]) for name in ("subject", "band", "tier"))
    belongs = {
        "members": to_numpy(replayed["is_member"], np.bool_),
        "everyone": to_numpy(replayed["is_drawn"], np.bool_),
    }
    for population, model, band in needed:
        terms = np.column_stack([columns[term] for term in SIMPLE[model]])
        everything = markov.Transitions(subject, bands, tiers, terms, columns["actual"])
        if (cases := everything.near_band(band, belongs[population])) is None:
            continue
        line = markov.fit_change(cases).round(6) + 0
        shared = {
            "learned_from": population,
            "model": model,
            "band": band,
            "youngest": BANDS[band - 1],
            "oldest": BANDS[band] - 1 if band < len(BANDS) else None,
            "subjects": cases.subjects,
            "change": 0.0,
            **dict(zip(("intercept", *SIMPLE[model]), line, strict=True)),
        }
        margins = markov.margins(cases, line, range(1, len(TIERS) + 1)).round(6).tolist()
        for tier, (below, above) in enumerate(margins, 1):
            yield shared | {
                "tier": tier,
                "lowest": TIERS[tier - 1],
                "highest": (*TIERS, 1.0)[tier],
                "below": below,
                "above": above,
            }
