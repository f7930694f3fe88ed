"""Where Spark's SQL means something else than DuckDB's.

A translation that runs can still be wrong, so only what is listed here is left to Spark. Any other
scalar function is computed by DuckDB itself, inside an Arrow UDF. Anything else is an error.
"""

import re

from sqlglot import exp

from citesql.spark.binding import Binder

COMPARISONS = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ)
# These mean the same in both, once sqlglot has spelled out where NULL sorts.
SAME = {
    *(exp.Select, exp.With, exp.CTE, exp.From, exp.Join, exp.Where, exp.Group, exp.Having),
    *(exp.Qualify, exp.Order, exp.Ordered, exp.Limit, exp.Distinct, exp.Subquery, exp.Exists),
    *(exp.Union, exp.Except, exp.Intersect, exp.Table, exp.TableAlias, exp.Alias, exp.Star),
    *(exp.Column, exp.Identifier, exp.Literal, exp.Null, exp.Boolean, exp.Paren, exp.Dot),
    *(exp.And, exp.Or, exp.Not, exp.Is, exp.In, exp.Between, exp.Case, exp.If, *COMPARISONS),
    *(exp.Add, exp.Sub, exp.Mul, exp.Neg, exp.Abs, exp.Sqrt, exp.Year, exp.CurrentDate),
    *(exp.Coalesce, exp.Nullif, exp.Greatest, exp.Least, exp.Explode, exp.Struct, exp.PropertyEQ),
    *(exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median, exp.LogicalAnd, exp.LogicalOr),
    *(exp.GroupConcat, exp.Filter, exp.Window, exp.WindowSpec),
    *(exp.RowNumber, exp.Rank, exp.DenseRank, exp.Lag, exp.Lead, exp.FirstValue),
}
# The placeholders are the node's arguments.
REWRITTEN: dict[type[exp.Expr], str] = {
    exp.Div: "(cast(:this as double) / cast(:expression as double))",
    # DuckDB passes over a row whose argument is NULL.
    exp.ArgMax: "max_by(:this, if((:this) is null, null, :expression))",
    exp.ArgMin: "min_by(:this, if((:this) is null, null, :expression))",
    exp.ArrayAgg: "collect_list(:this) respect nulls",
    exp.CountIf: "sum(cast(:this as integer))",
}
WIDER = {
    "HUGEINT": "DECIMAL(38, 0)",
    "UBIGINT": "DECIMAL(20, 0)",
    "UINTEGER": "BIGINT",
    "USMALLINT": "INTEGER",
    "UTINYINT": "SMALLINT",
    '"NULL"': "INTEGER",
    "JSON": "VARCHAR",
}
INTEGER = re.compile(r'U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|"NULL"')
AS_IT_IS = ""


def shared_type(duckdb_type: str) -> str:
    """The nearest of DuckDB's types that Spark has too."""
    return re.sub(r'"NULL"|\w+', lambda word: WIDER.get(word[0], word[0]), duckdb_type)


def spark_type(duckdb_type: str) -> str:
    return exp.DataType.build(shared_type(duckdb_type), dialect="duckdb").sql("spark")


def spelling(node: exp.Expr, binder: Binder) -> str | None:
    """Spark's SQL for a node, or AS_IT_IS, or None if Spark has nothing that is sure to agree."""
    match node:
        case exp.Cast():
            return _cast(binder.type(node.this), binder.type(node), isinstance(node, exp.TryCast))
        case exp.Sum(this=value) if not isinstance(value, exp.Distinct):
            # Scores are summed in units of 1e-17, which overflows Spark's 64 bits at 93 papers.
            is_wide = binder.type(value) == "BIGINT"
            return "sum(cast(:this as decimal(38, 0)))" if is_wide else AS_IT_IS
        case exp.IntDiv() if _are_integers(binder.types([node.this, node.expression])):
            return AS_IT_IS
        case exp.GenerateSeries() if node.args.get("end") and not node.args.get("step"):
            # Spark counts downwards where DuckDB gives nothing.
            end = "(:end) - 1" if node.args.get("is_end_exclusive") else "(:end)"
            return f"if((:start) > {end}, array(), sequence(bigint(:start), bigint({end}), 1))"
        case exp.Bracket(expressions=[index]) if not isinstance(index, exp.Slice):
            is_list = binder.type(node.this).endswith("[]")
            return "try_element_at(:this, nullif(int(:expressions0), 0))" if is_list else None
        case exp.Length() if binder.type(node.this).endswith("[]"):
            return "size(:this)"
        case exp.Concat() if _print_alike(binder.types(node.expressions)):
            return f"concat_ws('', {_each(node, 'string({})')})"
        case exp.DPipe() if _print_alike(binder.types([node.this, node.expression])):
            return "(string(:this) || string(:expression))"
        case exp.Like(expression=exp.Literal(this=pattern)) if "\\" not in pattern:
            return None if isinstance(node.parent, exp.Escape) else AS_IT_IS
        case exp.Tuple() if isinstance(node.parent, exp.AggFunc | exp.Distinct):
            # Inside a row, DuckDB sorts NULL last and Spark first.
            return f"struct({_each(node, '({0}) is null, {0}')})"
        case exp.ArrayAgg() if isinstance(node.this, exp.Order) or isinstance(
            node.parent, exp.Filter
        ):
            return None
        case exp.Binary(this=exp.Column(), expression=exp.Literal()) if type(node) in COMPARISONS:
            # Spark will not compare a flag with 1.
            return None if binder.type(node.this) == "BOOLEAN" else AS_IT_IS
    return REWRITTEN.get(type(node), AS_IT_IS if type(node) in SAME else None)


def _cast(source: str, target: str, is_try: bool) -> str | None:
    """Spark truncates where DuckDB rounds, and reads and prints text by other rules."""
    cast = f"{'try_cast' if is_try else 'cast'}({{}} as {spark_type(target)})"
    if source == "DOUBLE" and _are_integers([target]):
        return cast.format("rint(:this)")
    is_whole = source == "BOOLEAN" or _are_integers([source])
    if source == target or (is_whole and (target == "DOUBLE" or _print_alike([target]))):
        return cast.format(":this")
    return None


def _are_integers(types: list[str]) -> bool:
    return all(map(INTEGER.fullmatch, types))


def _print_alike(types: list[str]) -> bool:
    return _are_integers([type_ for type_ in types if type_ not in ("VARCHAR", "BOOLEAN")])


def _each(node: exp.Expr, pattern: str) -> str:
    return ", ".join(pattern.format(f":expressions{n}") for n in range(len(node.expressions)))
