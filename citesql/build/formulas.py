"""Writing out the expressions of sql/client/formulas.sql where a definition calls them."""

import re
from functools import cache
from string import Template

from citesql.db import sqlfiles

NAMES = r"mid_rank|peers_(?:below|level)|top_share|wilson_(?:low|high)|(?:bucket|code|score)_of|group_\w+_of"
# An argument has no comma, and at most one level of brackets.
CALL = re.compile(rf"\b({NAMES})\(((?:[^()]|\([^()]*\))*)\)")


@cache
def expand(sql: str) -> str:
    return CALL.sub(_written_out, sql)


def _written_out(call: re.Match[str]) -> str:
    block = sqlfiles.statement(f"formulas.{call[1]}")
    names = sqlfiles.header_comment(block)[0].split(", ")
    body = " ".join(re.sub(r"--.*", "", block).split())
    arguments = (f"({argument.strip()})" for argument in call[2].split(","))
    return f"({expand(Template(body).substitute(dict(zip(names, arguments, strict=True))))})"
