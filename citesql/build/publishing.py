"""Giving the public views their unversioned names and their descriptions."""

from duckdb import DuckDBPyConnection

from citesql.build import models
from citesql.build.models import Model
from citesql.db import hosts, settings, sqlfiles
from citesql.db.sqlfiles import identifier, literal

LOADED_COLUMN = "A further column, as loaded."


def taken_names(con: DuckDBPyConnection) -> set[str]:
    """The names in `main` that an analyst uses for something of their own."""
    taken = {name for (name,) in sqlfiles.rows(con, "schema.own_objects")}
    if settings.get(con, hosts.HOSTED):
        # In their own database, a view called `papers` would hide their DataFrame or block their table.
        taken |= {view.name for view in models.public_views() if "_" not in view.name}
    return taken


def intact_views(con: DuckDBPyConnection) -> set[str]:
    """Those still as published. Dropping or replacing a view takes its description away."""
    return {f"v1.{name}" for (name,) in sqlfiles.rows(con, "schema.described_twice")}


def publish(con: DuckDBPyConnection, view: Model, is_name_free: bool, kind: str = "view") -> None:
    """Point the unversioned name at the view, unless an analyst has taken it, and describe both.

    In a public snapshot, the `kind` of the object in v1 is a table.
    """
    columns = con.sql(f"from {view.full_name}").columns
    comments = {
        identifier(name): models.column_comment(view, name)
        if name in view.columns
        else LOADED_COLUMN
        for name in columns
    }
    listed = ", ".join(comments)
    names, statements = [view.full_name], []
    if is_name_free:
        # DuckDB's own catalog has a schema `main` too, and it is searched first.
        (file,) = con.execute("select current_database()").fetchall()[0]
        names.append(f"{identifier(file)}.main.{view.name}")
        statements.append(f"create or replace view {names[1]} as select {listed} from {names[0]}")
    for name, its_kind in zip(names, (kind, "view"), strict=False):
        statements.append(f"comment on {its_kind} {name} is {literal(view.description)}")
        for column, comment in comments.items():
            statements.append(f"comment on column {name}.{column} is {literal(comment)}")
    con.execute(";\n".join(statements))
