"""Saving the tenth of a second that importing pandas takes, in commands that have no DataFrame."""

import sys


class _WithoutPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def spare_pandas() -> None:
    """For its first array, Arrow imports pandas just to ask whether it was given a Series."""
    import pyarrow

    sys.meta_path.insert(0, finder := _WithoutPandas())
    try:
        pyarrow.array([])
    finally:
        sys.meta_path.remove(finder)
