"""Median regression of citations to come on the citations so far, in logarithms."""

from dataclasses import dataclass

import numpy as np

from citesql.udfs.lists import Floats, Integers
from citesql.udfs.threads import one_thread

SPANS = (1, 2, 3, 5)
ROUNDS = 15


def recent_citations(ages: Integers, totals: Floats) -> Floats:
    """Citations in each of the last SPANS years. Unknown early years get even shares of their lump."""
    columns = []
    for span in SPANS:
        if span < len(ages):
            before = totals[:, -1 - span]
        else:
            before = totals[:, 0] * max(ages[-1] - span, 0) / ages[0]
        columns.append(totals[:, -1] - before)
    return np.column_stack(columns)


def features(age: Floats, citations: Floats, recent: Floats) -> Floats:
    """Each count may weigh differently in a young paper, so it also appears over the age."""
    counts = np.column_stack((np.ones(len(age)), np.log1p(recent), np.log1p(citations)))
    return np.column_stack((counts, counts / age[:, None], np.log(age), 1 / age**2))


@dataclass(frozen=True)
class Regression:
    coefficients: Floats

    @classmethod
    @one_thread()
    def learn(cls, known: Floats, new_citations: Floats, weights: Floats) -> "Regression":
        """By reweighted least squares, with a light ridge for features that hardly vary."""
        target, current = np.log1p(new_citations), weights
        for _ in range(ROUNDS):
            weighted = known.T * current
            normal = weighted @ known + 0.1 * np.eye(known.shape[1])
            coefficients = np.linalg.solve(normal, weighted @ target)
            current = weights / np.maximum(np.abs(target - known @ coefficients), 0.05)
        return cls(np.asarray(coefficients, np.float64))

    def predict(self, known: Floats) -> Floats:
        logs: Floats = np.einsum("rf,f->r", known, self.coefficients)
        return np.expm1(np.maximum(logs, 0))
