"""`citesql indicator`: further indicators, such as PageRank."""

from typing import Annotated

import typer

import citesql
from citesql.cli import output as rows
from citesql.cli.options import Db, MemoryLimit, Output, OutputFormat
from citesql.cli.terminal import say
from citesql.ranking_options import INDICATORS

app = typer.Typer(
    help="Add, list and drop further indicators, such as PageRank.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Names = Annotated[
    list[str], typer.Argument(metavar="NAME...", help=f"Any of {', '.join(INDICATORS)}.")
]


@app.command()
def add(names: Names, memory_limit: MemoryLimit = None, db: Db = None) -> None:
    """Compute indicators, rank them against every benchmark, and keep them current.

    Example: citesql indicator add sleeping_beauty g_index
    """
    for sentence in citesql.add_indicator(*names, memory_limit=memory_limit, db=db):
        say(sentence)


@app.command("list")
def list_(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    """List the indicators, and which of them were added.

    Example: citesql indicator list
    """
    from citesql.api.indicators import listing  # Other commands should not wait for the builder.

    rows.check_target(output, db)
    rows.write(listing(db), format_, output)


@app.command()
def drop(names: Names, db: Db = None) -> None:
    """Remove indicators, so that loads no longer compute them.

    Example: citesql indicator drop g_index
    """
    citesql.drop_indicator(*names, db=db)
    say(f"Dropped {', '.join(names)}.")
