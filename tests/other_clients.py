"""Python without citesql, on the DuckDB that is installed or on an old one that BI drivers embed."""

import os
import subprocess
import sys

import duckdb
import pytest
from helpers import ROOT

CURRENT = duckdb.__version__
VERSIONS = ("1.1.3", "1.4.4", CURRENT)


def run_on_duckdb(version, code, *arguments, given=None):
    """What the code prints. It finds `duckdb`, `json` and `sys` imported."""
    library = ROOT / f".venv/duckdb-{version}"
    if version != CURRENT and not (library / "duckdb").is_dir():
        pytest.skip(
            f"DuckDB {version} is not installed; `make test` does that where it has a wheel"
        )
    lines = [
        "import duckdb, json, sys",
        f"assert duckdb.__version__ == {version!r}",
        code,
        "assert 'citesql' not in sys.modules",
    ]
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(lines), *arguments],
        input=given,
        env=os.environ | {"PYTHONPATH": str(library)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
