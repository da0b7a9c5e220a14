"""Phrases that messages and pages share."""


def counted(count: int, noun: str) -> str:
    """Return the count with its noun, as in `1 link` and `1,200 links`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
