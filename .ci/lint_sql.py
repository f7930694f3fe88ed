"""Lints the SQL as it runs, by the rules in .sqlfluff. Usage: python .ci/lint_sql.py [FOLDER]

A finding's line is that of the rendered text. Name a FOLDER to keep the rendered files.
"""

import logging
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import citesql
from citesql.build import models, rendering
from citesql.db import sqlfiles

ROOT = Path(__file__).resolve().parents[1]
FOLDERS_BESIDE_MODELS = ("sql/checks", "sql/prediction", "queries")


def rendered(db: Path) -> dict[Path, str]:
    with citesql.connect(db) as con:
        texts = {
            Path("sql", model.folder, f"{model.name}.sql"): rendering.render(con, model)
            for model in models.in_build_order().values()
        }
    for folder in FOLDERS_BESIDE_MODELS:
        for file in (ROOT / folder).rglob("*.sql"):
            texts[file.relative_to(ROOT)] = sqlfiles.render(file.read_text("utf-8"))
    return texts


def main() -> int:
    logging.disable(logging.WARNING)  # The tiny groups would be warned about.
    with TemporaryDirectory() as scratch:
        db = Path(scratch, "lint.duckdb")
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        runpy.run_path(str(ROOT / "tests/every_option.py"))["build"](db, with_indicators=True)
        texts = rendered(db)
        for path, sql in texts.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(sql, "utf-8")
        lint = [sys.executable, "-m", "sqlfluff", "lint", "--config", str(ROOT / ".sqlfluff")]
        return subprocess.run([*lint, *map(str, texts)], cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
