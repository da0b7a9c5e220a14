"""Keeping users' text as text in Markdown and in spreadsheets."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

_FORMULA_START = re.compile(r"[\t\r\n]|[\s\x00]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def defused(cell: Any) -> Any:
    """Return a CSV cell that no spreadsheet takes for a formula."""
    if isinstance(cell, str) and _FORMULA_START.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def markdown_text(text: str) -> str:
    """Return the text on one line, with Markdown's marks escaped."""
    return re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", " ".join(text.split()))


def markdown_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], figures_from: int | None = None
) -> str:
    """Return a Markdown table. The columns from `figures_from` on are set to the right."""
    left = len(header) if figures_from is None else figures_from
    lines = [header, ["---"] * left + ["--:"] * (len(header) - left), *rows]
    return "\n".join(f"| {' | '.join(map(markdown_text, line))} |" for line in lines)
