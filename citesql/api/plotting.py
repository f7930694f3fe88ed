"""Drawing a plot by name, and saving it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citesql.api import querying, targets
from citesql.api.connecting import open_current
from citesql.db.database import Database
from citesql.errors import CitesqlError
from citesql.plots import catalog
from citesql.plots.catalog import Plot

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


def plot(
    name: str,
    /,
    *,
    db: Database = None,
    output: str | os.PathLike[str] | None = None,
    **options: Any,
) -> "Figure":
    """Draw a plot, for example `plot("career", scholar="s1")`, and save it if given `output`."""
    target = None if output is None else Path(output).expanduser()
    return draw(catalog.find(name), options, db, target)


def list_plots() -> "pd.DataFrame":
    """The plots, with what each shows."""
    return querying.listing("plot", catalog.PLOTS).df()


def draw(chosen: Plot, given: Mapping[str, Any], db: Database, output: Path | None) -> "Figure":
    options = chosen.bind(given)
    format_ = output.suffix.lower().removeprefix(".") if output else ""
    if output and format_ not in FORMATS:
        raise CitesqlError(f"Cannot tell the format of {output}: end it in .png, .svg or .pdf.")
    targets.check_target(output, db)
    # Imported here, so that listing the plots does not load matplotlib.
    from citesql.plots import figures, finishing

    with open_current(db) as con, querying.explaining(f"The plot {chosen.name}"):
        figure = figures.draw(con, chosen, options)
    lacking = finishing.find_fonts(figure)
    if output:
        with targets.writing(output) as draft:
            finishing.save(figure, draft, format_, lacking)
    return figure
