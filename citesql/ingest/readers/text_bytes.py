"""The bytes of a column of text, in which NumPy can look for something faster than cell by cell."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def offsets(texts: pa.StringArray) -> NDArray[np.int32]:
    """Where each text begins, and then where the last one ends."""
    if not len(texts):
        return np.zeros(1, np.int32)
    return np.frombuffer(texts.buffers()[1], np.int32)[texts.offset :][: len(texts) + 1]


def signed(texts: pa.StringArray) -> NDArray[np.int8]:
    """The texts end to end. All that is not ASCII is negative."""
    bounds = offsets(texts)
    return np.frombuffer(texts.buffers()[2] or b"", np.int8)[bounds[0] : bounds[-1]]
