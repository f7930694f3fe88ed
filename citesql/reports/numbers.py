"""Numbers as a reader sees them. Rounding never turns nearly all into all, or a few into none."""

UNKNOWN = "unknown"


def percent(share: float | None) -> str:
    if share is None:
        return UNKNOWN
    # Sums of shares, and Wilson's bounds, reach 0 and 1 only to within a float's last digits.
    points = round(100 * share, 9)
    if points in (0, 100) or 1 <= points <= 99:
        return f"{points:.0f}%"
    if points < 0.1:
        return "under 0.1%"
    return "over 99.9%" if points > 99.9 else f"{points:.1f}%"


def ordinal(share: float) -> str:
    """For 'the 91st percentile'."""
    number = percent(share).split()[-1].removesuffix("%")
    is_plain = "." in number or number in ("11", "12", "13")
    return number + ("th" if is_plain else {"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th"))


def moved(change: float) -> str:
    """A change in a percentile, in points."""
    size = round(100 * change, 1)
    return f"{size:+.1f}".replace("-", "−") if size else "0.0"


def count(number: float | None) -> str:
    """A median of counts may end in a half."""
    return UNKNOWN if number is None else f"{number:,.1f}".removesuffix(".0")


def points(score: float | None, decimals: int = 2) -> str:
    """A score, or a paper's part of one."""
    if score is None:
        return UNKNOWN
    step = 10**-decimals
    if 0 < score < step:
        return f"under {step:.{decimals}f}"
    return f"over {1 - step:.{decimals}f}" if 1 - step < score < 1 else f"{score:,.{decimals}f}"


def years(first: int, last: int) -> str:
    return f"in {first}" if first == last else f"from {first} to {last}"
