"""The options of a query, study or plot. They depend on its NAME, so Typer cannot read them."""

from collections import defaultdict
from typing import Annotated, Any

import typer

from citesql.cli.quick import QuickCommand
from citesql.cli.terminal import harmless
from citesql.errors import CitesqlError
from citesql.named_queries import Runnable

# For `app.command`: whatever Typer does not know is left in `context.args`.
PASSED_ON: dict[str, Any] = {
    "cls": QuickCommand,
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "add_help_option": False,
    "options_metavar": "[NAME] [--PARAMETER VALUE]... [OPTIONS]",
}
ShowHelp = Annotated[bool, typer.Option("--help", help="Show this, or with NAME its options.")]


def split_options(words: list[str]) -> tuple[str | None, dict[str, Any]]:
    """The name and its options, which only its file knows. A bare option is a flag."""
    names = []
    given = defaultdict(list)
    rest = list(words)
    while rest:
        word = rest.pop(0)
        if not word.startswith("--"):
            names.append(word)
            continue
        option, has_value, value = word[2:].partition("=")
        if not has_value:
            value = rest.pop(0) if rest and not rest[0].startswith("--") else "true"
        given[option.replace("-", "_")].append(value)
    if len(names) > 1:
        raise CitesqlError(f"Unexpected {names[1]!r}. Put quotes around a value that has spaces.")
    return (names[0] if names else None), dict(given)


def help_of(named: Runnable) -> str:
    options = [f"  {item.usage:<22}{item.full_help}" for item in named.parameters.values()]
    lines = [
        f"Usage: citesql {named.kind} {named.name} [OPTIONS]",
        "",
        named.help,
        "",
        "Options:",
        *options,
    ]
    return harmless(
        "\n".join([*lines, "  --format, --output, --db  As for every command."]), keep_lines=True
    )
