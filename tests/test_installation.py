"""Installed outside the checkout, the package brings its SQL along and does the same job."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from helpers import ROOT

NOT_SOURCE = shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "*.duckdb")


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *words, "--quiet", "--no-deps"], check=True)


def test_a_wheel_built_from_git_ranks_the_demo():
    source = shutil.copytree(ROOT, Path("source").resolve(), ignore=NOT_SOURCE)
    shutil.rmtree(source / "build", ignore_errors=True)
    requirement = source
    if shutil.which("git"):
        for words in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m", "t"],
        ):
            subprocess.run(["git", "-C", source, *words], check=True, capture_output=True)
        requirement = f"git+{source.as_uri()}"
    pip("wheel", requirement, "--wheel-dir", "dist")
    pip("install", *Path("dist").iterdir(), "--target", "site", "--no-compile")
    shutil.rmtree(source)

    installed = {path.name for path in Path("site").iterdir() if path.suffix != ".dist-info"}
    assert installed == {"bin", "citesql"}
    # Without `site`, the checkout's own editable install cannot fill a gap in this one.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["site", *libraries])}
    for words in (
        ["demo", "--scholars", "10"],
        ["query", "scholar_percentiles", "--benchmark", "tenured"],
    ):
        done = subprocess.run(
            [sys.executable, "-S", "site/bin/citesql", *words],
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
    assert "Simulated 01" in done.stdout
