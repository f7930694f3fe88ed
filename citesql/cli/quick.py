"""Commands that start sooner, for those that are run most often."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from citesql.cli.options import Format

READERS: dict[str, Callable[[Any], Any]] = {
    "db": Path,
    "format_": Format,
    "last_year": str,
    "memory_limit": str,
    "name": str,
    "output": Path,
    "papers": str,
    "paths": list,
    "queries": Path,
    "scholars": str,
    "text": str,
}


class QuickCommand(TyperCommand):
    """Converts its plain options itself. Typer would import pydantic, a fifth of a look-up's time."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given, rest, _ = self.make_parser(ctx).parse_args(args=list(args))
        if None not in given.values() and (ctx.allow_extra_args or not rest):
            try:
                ctx.params = {name: READERS[name](value) for name, value in given.items()}
            except (KeyError, ValueError):
                pass
            else:
                ctx.args = rest
                return rest
        # Typer shows the help, and words what is missing or wrong.
        return super().parse_args(ctx, args)
