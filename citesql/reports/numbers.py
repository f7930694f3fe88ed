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


def count(number: int | None) -> str:
    return UNKNOWN if number is None else f"{number:,}"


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
