"""Clauses that Spark lacks, written with those that it has."""

from collections.abc import Iterator

import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp

from citesql.spark.binding import Binder


def align_unions(tree: exp.Expr, con: DuckDBPyConnection) -> exp.Expr:
    """Give each branch the union's columns, in its order and of its types.

    Spark has no `by name`, and where text meets a number it would make a number of the text.
    """
    binder, changes = Binder(con), []
    for union in tree.find_all(exp.SetOperation, bfs=False):
        if _continues(union):
            continue
        wanted = binder.columns(union)
        for branch in _branches(union):
            given = binder.columns(branch)
            names = [name for name, _ in (given if union.args.get("by_name") else wanted)]
            if names != [name for name, _ in wanted] or _mixes_text(given, wanted):
                changes.append((branch, names, wanted))
    for branch, names, wanted in reversed(changes):
        aligned = exp.select(
            *(
                exp.cast(
                    exp.column(name, quoted=True) if name in names else exp.null(),
                    exp.DataType.build(type_.replace('"NULL"', "integer"), dialect="duckdb"),
                ).as_(name, quoted=True)
                for name, type_ in wanted
            )
        )
        branch.replace(aligned)
        columns = [exp.to_identifier(name, quoted=True) for name in names]
        alias = exp.TableAlias(this=exp.to_identifier("branch"), columns=columns)
        aligned.from_(exp.Subquery(this=branch, alias=alias), copy=False)
    for union in tree.find_all(exp.SetOperation):
        union.set("by_name", None)
    return tree


def _continues(node: exp.Expr) -> bool:
    """Whether this is a part of a longer union that matches its columns in the same way."""
    return (
        isinstance(node, exp.SetOperation)
        and isinstance(node.parent, exp.SetOperation)
        and not node.args.get("by_name")
        and not node.parent.args.get("by_name")
    )


def _branches(union: exp.Expr) -> Iterator[exp.Expr]:
    for side in (union.this, union.expression):
        yield from _branches(side) if _continues(side) else [side]


def _mixes_text(given: list[tuple[str, str]], wanted: list[tuple[str, str]]) -> bool:
    return any(
        target == "VARCHAR" and source not in (target, '"NULL"')
        for (_, source), (_, target) in zip(given, wanted, strict=True)
    )


def write_out_windows(tree: exp.Expr) -> None:
    """Spark cannot add a frame to a named window."""
    for select in list(tree.find_all(exp.Select)):
        named = {window.name.lower(): window for window in select.args.get("windows") or []}
        for window in [*named.values(), *select.find_all(exp.Window)]:
            if window.parent_select is select and (base := named.get(window.alias.lower())):
                window.set("alias", None)
                for part in ("partition_by", "order", "spec"):
                    window.set(part, window.args.get(part) or base.copy().args.get(part))
        select.set("windows", None)


def write_out_orders(tree: exp.Expr) -> None:
    """sqlglot takes the `all` of `order by all` for a value."""
    for order in list(tree.find_all(exp.Order)):
        first = order.expressions[0]
        if isinstance(first.this, exp.Var) and isinstance(order.parent, exp.Query):
            places = map(exp.Literal.number, range(1, len(order.parent.selects) + 1))
            order.set(
                "expressions", [exp.Ordered(**first.args | {"this": place}) for place in places]
            )


def inline_ctes(tree: exp.Expr) -> dict[str, exp.Expr]:
    """Spark would inline them too, but loses track of nested ones in a condition's subquery.

    Those that say `materialized` become tables, which are returned in the order to build them in.
    """
    tables: dict[str, exp.Expr] = {}
    for clause in reversed(list(tree.find_all(exp.With, bfs=False))):
        query, ctes = clause.parent, clause.expressions
        assert query is not None
        clause.pop()
        for number, cte in enumerate(ctes, 1):
            source: exp.Expr = exp.Subquery(this=cte.this.copy())
            if cte.args.get("materialized") and query is tree:
                tables[f"{cte.alias}__stored"] = cte.this
                source = exp.table_(f"{cte.alias}__stored")
            readers = [*ctes[number:], query]
            for table in [table for reader in readers for table in reader.find_all(exp.Table)]:
                if table.name == cte.alias:
                    table.replace(source.copy()).set("alias", table.args["alias"])
    return tables


def lift_clauses(tree: exp.Expr) -> exp.Expr:
    """Give `qualify`, and the lists that one `select` unnests side by side, a query of their own."""
    for select in reversed(list(tree.find_all(exp.Select, bfs=False))):
        if select.args.get("qualify") or any(_has_unnest(item, select) for item in select.selects):
            _lift(select)
    return tree


def _has_unnest(node: exp.Expr, select: exp.Select) -> bool:
    return any(call.parent_select is select for call in node.find_all(exp.Explode))


def _lift(select: exp.Select) -> None:
    """Move the rest into a subquery, which hands up the values that are needed here."""
    values: list[exp.Expr] = []
    lists: list[str] = []

    def handed_up(node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Explode):
            values.append(node.this)
            lists.append(f"coalesce(v{len(values)}, array())")
            return exp.column(f"e{len(lists)}")
        if _has_unnest(node, select) or not isinstance(node, exp.Condition | exp.Subquery):
            exp.replace_children(node, handed_up)
        elif any(part.table for part in node.find_all(exp.Column)) or node.find(exp.Func):
            values.append(node)
            return exp.column(f"v{len(values)}")
        return node

    inner = exp.Select()
    for clause in ("from_", "joins", "where", "group", "having"):
        inner.set(clause, select.args.pop(clause, None))
    if qualify := select.args.pop("qualify", None):
        select.where(handed_up(qualify.this), copy=False)
    for part in filter(None, [*select.selects, select.args.get("order")]):
        handed_up(part)
    inner.set("expressions", [exp.alias_(value, f"v{n}") for n, value in enumerate(values, 1)])
    select.from_(inner.subquery("lifted", copy=False), copy=False)
    if lists:
        elements = ", ".join(f"e{n}" for n in range(1, len(lists) + 1))
        lateral = f"lateral view inline(arrays_zip({', '.join(lists)})) elements as {elements}"
        select.set("laterals", [sqlglot.parse_one(lateral, dialect="spark", into=exp.Lateral)])
