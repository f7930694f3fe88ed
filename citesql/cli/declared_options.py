"""Commands for a query, study or plot, whose options are declared in its header."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from citesql.cli.terminal import harmless
from citesql.db.named_queries import Parameter, Runnable
from citesql.errors import CitesqlError

# For the `app.command` that only finds the name. It must have no one-letter option, or a value
# such as the Google Scholar id -AboXyQAAAAJ would be searched for that letter.
PASSED_ON: dict[str, Any] = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "add_help_option": False,
}
SHARED = ("--db", "--format", "--help", "--output", "--queries")


def take_name(words: list[str]) -> tuple[str | None, list[str]]:
    """The first word that is neither an option nor its value, and all the others."""
    is_value = False
    for place, word in enumerate(words):
        if not is_value and not word.startswith("-"):
            return word, [*words[:place], *words[place + 1 :]]
        is_bare = word == "-o" or (word.startswith("--") and "=" not in word)
        is_value = not is_value and is_bare and word != "--help"
    return None, words


def run_unnamed(context: typer.Context, list_all: Callable[..., None], words: list[str]) -> None:
    """Without a name, the command lists the names."""
    kind = context.command.name
    if any(word.startswith("--") and word.partition("=")[0] not in SHARED for word in words):
        raise CitesqlError(f"Name a {kind} before its options. `citesql {kind}` lists them.")
    usage = "[NAME] [--PARAMETER VALUE]... [OPTIONS]"
    _run(list_all, words, context.command_path, help=context.command.help, options_metavar=usage)


def run_named(named: Runnable, action: Callable[..., None], words: list[str]) -> None:
    """Call `action(given, ...)` with the values of the declared options, and with its own options."""
    declared = {f"declared_{place}": item for place, item in enumerate(named.parameters.values())}

    def command(**values: Any) -> None:
        action({item.name: values.pop(key) for key, item in declared.items()}, **values)

    _, *own = inspect.signature(action).parameters.values()
    options = [*(_option(key, item) for key, item in declared.items()), *own]
    command.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    path = f"citesql {named.kind} {named.name}"
    _run(command, words, path, help=harmless(named.help, keep_lines=True))


def _option(key: str, item: Parameter) -> inspect.Parameter:
    """Values stay text, since `Runnable.bind` checks them for Python's callers too."""
    help_ = harmless(item.full_help)
    if item.type == "flag":
        names = f"{item.option}/--no-{item.option[2:]}"
        annotation: Any = Annotated[bool | None, typer.Option(names, help=help_)]
    else:
        option = typer.Option(item.option, metavar=item.type.upper(), help=help_)
        annotation = Annotated[list[str] | None, option]
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Parameter(key, kind, default=None, annotation=annotation)


def _run(command: Callable[..., None], words: list[str], path: str, **settings: Any) -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(**settings)(command)
    typer.main.get_command(app).main(words, prog_name=path)
