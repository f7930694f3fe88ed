"""A report as the words that its reader sees."""

import html
import re

import citesql


def text_of(page):
    bare = re.sub(r"<(style|svg).*?</\1>|</?(a|b|bdi|sub|code)\b[^>]*>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", bare)).split())


def read(*scholars, **options):
    text = text_of(citesql.report(scholars, **options))
    assert not re.search(r"\b(nan|NaN|NaT)\b|<NA>|None%| [.,] ", text), text
    return text
