"""Building the derived tables and public views from the base tables."""

from duckdb import DuckDBPyConnection

from citesql import (
    checks,
    database,
    definitions,
    markers,
    messages,
    settings,
    sqlfiles,
    stored_results,
)
from citesql.definitions import Definition
from citesql.sqlfiles import identifier, literal

LOADED_COLUMN = "A further column, as loaded."


def rebuild(con: DuckDBPyConnection, changed: set[str] | None = None) -> None:
    """Rebuild what reads the changed base tables, or everything. Call inside a transaction."""
    if changed is None or database.is_stale(con):
        messages.progress("Checking and ranking")
        steps = list(definitions.in_build_order().values())
        waiting = dict(checks.all_checks())
        checks.refuse_huge_totals(con)
        con.execute("drop schema if exists cs_derived cascade")
        con.execute("drop schema if exists cs_results cascade; create schema cs_results")
    else:
        steps, waiting = definitions.downstream_of(changed), {}
    sqlfiles.run(con, "schema.prepare_rebuild")

    taken = {name for (name,) in sqlfiles.rows(con, "schema.own_objects")}
    built = set()
    for number, definition in enumerate(steps, 1):
        messages.detail(f"Step {number} of {len(steps)}: {definition.name.replace('_', ' ')}")
        _build(con, definition)
        if definition.schema == "v1":
            _publish(con, definition, is_name_free=definition.name not in taken)
        built.add(definition.full_name)
        for check in [check for check, reads in waiting.items() if built.issuperset(reads)]:
            checks.refuse_disagreement(con, check)
            del waiting[check]
    settings.put(con, "definitions", database.definitions_checksum())
    stored_results.refill(con, built)


def _build(con: DuckDBPyConnection, definition: Definition) -> None:
    kind = "table" if definition.is_stored else "view"
    body = markers.fill(con, definition.sql)
    con.execute(f"create or replace {kind} {definition.full_name} as\n{body}")


def _publish(con: DuckDBPyConnection, view: Definition, is_name_free: bool) -> None:
    """Point the unversioned name at the view, unless an analyst has taken it, and describe both."""
    columns = con.sql(f"from {view.full_name}").columns
    listed = ", ".join(map(identifier, columns))
    names, statements = [view.full_name], []
    if is_name_free:
        names.append(f"main.{view.name}")
        statements.append(f"create or replace view {names[1]} as select {listed} from {names[0]}")
    for name in names:
        statements.append(f"comment on view {name} is {literal(view.description)}")
        for column in columns:
            is_ours = column in view.columns
            comment = definitions.column_comment(view, column) if is_ours else LOADED_COLUMN
            statements.append(
                f"comment on column {name}.{identifier(column)} is {literal(comment)}"
            )
    con.execute(";\n".join(statements))
