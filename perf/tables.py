"""Markdown tables, printed a row at a time."""

from timing import Cost

TARGET_COLUMNS = ("Work", "citesql", "Against", "That takes", "Ratio", "At most", "Target")


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def cell(cost: Cost) -> str:
    return f"{cost.seconds:.{3 if cost.seconds < 1 else 2}f} s, {cost.megabytes:,.0f} MB"


def target(work: str, ours: Cost, against: str, theirs: Cost, most: float) -> None:
    """A row of a table with TARGET_COLUMNS."""
    row(work, cell(ours), against, cell(theirs), *_verdict(ours.seconds / theirs.seconds, most))


def memory_target(work: str, ours: Cost, against: str, megabytes: float, most: float) -> None:
    sizes = [f"{size:,.0f} MB" for size in (ours.megabytes, megabytes)]
    row(work, sizes[0], against, sizes[1], *_verdict(ours.megabytes / megabytes, most))


def _verdict(ratio: float, most: float) -> tuple[str, str, str]:
    return f"{ratio:.3g}", f"{most:.3g}", "met" if ratio <= most else "**missed**"
