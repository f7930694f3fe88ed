import subprocess
import sys

from helpers import ROOT


def test_the_harness_times_the_readers_and_finds_duckdbs_totals(shared):
    words = ["--only", "readers", "--scale", "0.001", "--seed", "7"]
    done = subprocess.run(
        [sys.executable, ROOT / "perf/perf.py", *words], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("Seed 7,")
    verdicts = [line for line in done.stdout.splitlines() if line.endswith(("met |", "missed** |"))]
    assert [line.split()[1] for line in verdicts] == ["50,000", "100", "8", "800"]
