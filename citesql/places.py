"""How a message points into a file."""

from pathlib import Path


def short_path(path: Path) -> str:
    """The path from the current folder, where the file is inside it."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def place(path: Path, sheet: str | None = None, line: int | None = None) -> str:
    parts = [short_path(path)]
    if sheet:
        parts.append(f"sheet {sheet}")
    if line:
        parts.append(f"line {line}")
    return ", ".join(parts)
