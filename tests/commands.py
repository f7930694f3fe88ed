"""Ways to run the `citesql` command."""

import contextlib
import gc
import os
import pty
import signal
import subprocess
import sys
from unittest import mock

from citesql.cli import main

CITESQL = [sys.executable, "-m", "citesql"]


def exit_code_here(words):
    """Run the command in this process, which saves a second of imports, and undo its tuning."""
    thresholds = gc.get_threshold()
    try:
        with mock.patch.dict(os.environ), mock.patch("sys.argv", ["citesql", *map(str, words)]):
            main()
    except SystemExit as leaving:
        if not isinstance(leaving.code, str):
            return leaving.code or 0
        print(leaving.code, file=sys.stderr)
        return 1
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
    return 0


def in_own_process(words, env=None, **options):
    return subprocess.run(
        [*CITESQL, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        **options,
    )


def on_terminal(*words, columns=80):
    screen, device = pty.openpty()
    environment = os.environ | {"COLUMNS": str(columns)}
    with subprocess.Popen([*CITESQL, *words], stdout=device, stderr=device, env=environment):
        os.close(device)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def heeding_ctrl_c():
    """For a child process. Tests that run in the background would pass on their deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
