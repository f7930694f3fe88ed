"""A figure as SVG: a file, or an element of a web page."""

import hashlib
import io
import re
import warnings

from matplotlib.figure import Figure

from citesql.plots.style import MISSING_LETTERS, styled


def document(figure: Figure) -> str:
    """The figure as an SVG file, with its text as text."""
    buffer = io.StringIO()
    with styled(), warnings.catch_warnings():
        # Whatever shows the SVG supplies the fonts.
        warnings.filterwarnings("ignore", MISSING_LETTERS)
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(buffer, format="svg", metadata=metadata)
    return buffer.getvalue()


def inline(figure: Figure, prefix: str | None = None) -> str:
    """The figure as an <svg> element that takes the width of its container in an HTML page.

    Its ids begin with `prefix`, by default a digest of the figure, so figures can share a page.
    """
    text = document(figure)
    prefix = prefix or f"f{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    root = re.search(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', text)
    assert root is not None
    # Matplotlib's style sheet selects *, which in a page is the whole page.
    body = re.sub(r"<style.*?</style>", "", text[root.end() :], flags=re.DOTALL)
    body = re.sub(
        r"<[^>]+>", lambda tag: re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}-", tag[0]), body
    )
    namespace = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {root[1]} {namespace} role="img" stroke-linejoin="round">{body}'
