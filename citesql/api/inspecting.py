"""Showing the SQL behind the numbers."""

import tempfile
from pathlib import Path

from citesql.api import connecting, maintenance
from citesql.build import models, rendering
from citesql.db import database
from citesql.db.database import Database
from citesql.errors import CitesqlError, did_you_mean


def list_models() -> list[str]:
    """The file of each model and public view below sql/, stage by stage."""
    folders = [*(f"models/{stage}" for stage in models.STAGES), "views/v1"]
    found = sorted(models.in_build_order().values(), key=lambda each: folders.index(each.folder))
    return [f"{model.folder}/{model.name}" for model in found]


def model_sql(name: str, *, db: Database = None) -> str:
    """A model or public view as it runs on this database, or on an empty one if there is none."""
    known = {
        label: model
        for model in models.in_build_order().values()
        for label in (model.full_name, f"{model.folder}/{model.name}")
    }
    # A view and a table of results may share a name, and the view is the one that users know.
    for model in sorted(known.values(), key=lambda each: each.schema == "v1"):
        known[model.name] = model
    if not (chosen := known.get(name.removeprefix("sql/").removesuffix(".sql"))):
        raise CitesqlError(
            f"There is no model {name!r}; `citesql model` lists them.{did_you_mean(name, known)}"
        )
    with tempfile.TemporaryDirectory() as folder:
        if db is None and not database.exists(db):
            maintenance.migrate(db=(db := Path(folder, "empty.duckdb")))
        with connecting.open_current(db) as con:
            return rendering.render(con, chosen)
