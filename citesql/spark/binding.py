"""Asking DuckDB what type a part of a query has, since that decides how it must be translated."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection
from sqlglot import exp


class Binder:
    """Binds parts of one query, and runs nothing. The query must not change meanwhile."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self.con = con
        self._texts: dict[int, str] = {}

    def columns(self, query: exp.Expr) -> list[tuple[str, str]]:
        """The names and types that a query gives, wherever it is nested."""
        return self.describe(self._in_scope(self._text(query), query))

    def types(self, values: Sequence[exp.Expr]) -> list[str]:
        """The types of expressions of one `select`, whose columns are qualified."""
        select = values[0].parent_select
        assert select is not None
        sql = f"select {', '.join(map(self._text, values))} from {self._sources(select)}"
        if select.args.get("group") and any(_aggregates(value, select) for value in values):
            sql += f" {self._text(select.args['group'])}"
        sql = self._in_scope(self._with(select.ctes, sql), select)
        return [type_ for _, type_ in self.describe(sql)]

    def type(self, value: exp.Expr) -> str:
        return self.types([value])[0]

    def describe(self, sql: str) -> list[tuple[str, str]]:
        bound = self.con.sql(sql)
        return list(zip(bound.columns, map(str, bound.types), strict=True))

    def _in_scope(self, sql: str, node: exp.Expr) -> str:
        """Add the CTEs, and for a correlated subquery the outer tables, that the node can see."""
        is_table = False
        while (parent := node.parent) is not None:
            if isinstance(parent, exp.With):
                sql = self._with(parent.expressions[: node.index], sql)
            is_table |= isinstance(parent, exp.From | exp.Join) and node.arg_key == "this"
            if isinstance(parent, exp.Select | exp.SetOperation) and node.arg_key != "with_":
                if isinstance(parent, exp.Select) and not is_table:
                    sql = f"select asked.* from {self._sources(parent)}, ({sql}) as asked"
                sql, is_table = self._with(parent.ctes, sql), False
            node = parent
        return sql

    def _with(self, ctes: Sequence[exp.Expr], sql: str) -> str:
        return f"with {', '.join(map(self._text, ctes))} from ({sql})" if ctes else sql

    def _sources(self, select: exp.Select) -> str:
        clauses = filter(None, [select.args.get("from_"), *(select.args.get("joins") or [])])
        return ", ".join(self._text(clause.this) for clause in clauses) or "(select 1)"

    def _text(self, node: exp.Expr) -> str:
        if id(node) not in self._texts:
            self._texts[id(node)] = node.sql("duckdb", comments=False)
        return self._texts[id(node)]


def _aggregates(value: exp.Expr, select: exp.Select) -> bool:
    return any(
        call.parent_select is select and not isinstance(call.parent, exp.Window)
        for call in value.find_all(exp.AggFunc)
    )
