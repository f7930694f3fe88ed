"""What every named plot gets last: its heading, fonts for its letters, and a file."""

import textwrap
import unicodedata
import warnings
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from citesql import messages
from citesql.messages import SIMULATED
from citesql.plots import style, svg

MARGIN = 0.08  # Inches.


def add_heading(figure: Figure, title: str, caption: str, is_simulated: bool) -> None:
    """The figure grows to make room, so that a long title squeezes nothing."""
    width, height = figure.get_size_inches()
    blocks = [(style.one_line(title, 300), 11.0, "bold", style.INK)]
    blocks += [(style.one_line(caption, 900), 8.5, "normal", "#4d4d4d")]
    blocks += [(SIMULATED, 8.5, "bold", "#a33c00")] if is_simulated else []
    depth, placed = MARGIN, []
    for text, size, weight, colour in blocks:
        letter = size / 72 * (0.64 if weight == "bold" else 0.54)
        for line in _wrapped(text, (width - 2 * MARGIN) / letter):
            depth += size / 72 * 1.35
            placed.append((depth, figure.text(0, 0, line, size=size, weight=weight, color=colour)))
        depth += 0.02
    total = height + depth + MARGIN
    for baseline, label in placed:
        label.set_position((MARGIN / width, 1 - baseline / total))
    figure.set_size_inches(width, total)
    figure.set_layout_engine("constrained", rect=(0, 0, 1, height / total), w_pad=MARGIN)


def find_fonts(figure: Figure) -> set[str]:
    """Give text that needs them further installed fonts, and return the letters that none has."""
    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    lacking = {letter for text in texts for letter in text.get_text() if not letter.isspace()}
    lacking -= _covered(font_manager.findfont("DejaVu Sans"), lacking)
    families = []
    for path in _installed_fonts() if lacking else ():
        if covered := _covered(path, lacking):
            font_manager.fontManager.addfont(path)  # Matplotlib's own list may predate the font.
            families.append(FT2Font(path).family_name)
            if not (lacking := lacking - covered):
                break
    for text in texts if families else ():
        text.set_fontfamily(["DejaVu Sans", *families, "sans-serif"])
    return lacking


def save(figure: Figure, path: Path, format_: str, lacking: set[str]) -> None:
    if format_ == "svg":
        path.write_text(svg.document(figure), encoding="utf-8")
        return
    if lacking:
        messages.note(
            f"No installed font has {''.join(sorted(lacking)[:10])}, so boxes stand in. "
            "Install one that does, such as Noto Sans, or write .svg."
        )
    with style.styled(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", style.MISSING_LETTERS)
        # The usual way to embed a font in a PDF suits only TrueType, which a further one may not be.
        if any(len(text.get_fontfamily()) > 2 for text in figure.findobj(Text)):
            matplotlib.rcParams["pdf.fonttype"] = 3
        undated = {"CreationDate": None} if format_ == "pdf" else None
        figure.savefig(path, format=format_, metadata=undated)


def _wrapped(text: str, letters: float) -> list[str]:
    """Capitals, and Chinese characters more so, are wider than the average letter."""
    room = sum(
        1.8 if unicodedata.east_asian_width(letter) in "WF" else 1.2 if letter.isupper() else 1
        for letter in text
    )
    return (
        textwrap.wrap(text, int(letters * len(text) / room), break_on_hyphens=False) if text else []
    )


def _installed_fonts() -> list[str]:
    """Upright sans-serif faces first, since they match the rest."""
    return sorted(
        font_manager.findSystemFonts(),
        key=lambda path: (
            "sans" not in path.lower(),
            "regular" not in path.lower(),
            len(path),
            path,
        ),
    )


def _covered(path: str, letters: set[str]) -> set[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return set()
    if not font.scalable or "lastresort" in font.family_name.lower().replace(" ", ""):
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}
