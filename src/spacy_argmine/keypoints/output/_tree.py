"""A summary as a tree of text."""

import textwrap
from collections.abc import Iterator

from spacy_argmine._wording import counted
from spacy_argmine.display import one_line
from spacy_argmine.keypoints._summary import KeyPoint, Summary

_REASONS, _OBJECTIONS, _CAMPAIGNS = 3, 2, 3
_LONGEST = 160


def to_tree(summary: Summary, *, top: int | None = None, width: int | None = None) -> str:
    """Return the `top` key points with their main reasons, in lines of at most `width`."""
    shown = summary.key_points[:top]
    lines = [("", _overview(summary)), ("", "")]
    digits = len(f"{max((point.count for point in shown), default=0):,}")
    for point in shown:
        side = f"[{point.side}] " if point.side else ""
        lead = f"{point.count:>{digits},} {point.share:>4.0%}  "
        lines.append((lead, side + _short(point.text)))
        branches = list(_branches(point))
        for number, branch in enumerate(branches, 1):
            lines.append((" " * len(lead) + ("└─ " if number == len(branches) else "├─ "), branch))
    if hidden := len(summary.key_points) - len(shown):
        lines.append(("", f"and {counted(hidden, 'smaller point')}"))
    if not summary.key_points:
        reason = "no two answers make the same point" if summary.answers else "all is filler"
        lines.append(("", f"No key points: {reason}."))
    if summary.campaigns:
        lines.append(("", ""))
    for campaign in summary.campaigns[:_CAMPAIGNS]:
        lines.append(("", f"Campaign of {campaign.count:,} copies: {_short(campaign.text, 70)}"))
    if hidden := len(summary.campaigns[_CAMPAIGNS:]):
        lines.append(("", f"and {counted(hidden, 'smaller campaign')}"))
    return "\n".join(_wrapped(lead, one_line(text), width) for lead, text in lines)


def _overview(summary: Summary) -> str:
    return (
        f"{counted(len(summary.documents), 'document')}: {summary.matched:,} matched to "
        f"{counted(len(summary.key_points), 'key point')}, {len(summary.unmatched):,} unmatched, "
        f"{len(summary.filler):,} filler"
    )


def _branches(point: KeyPoint) -> Iterator[str]:
    for reason in point.reasons[:_REASONS]:
        yield f"reason ({reason.count:,}): {_short(reason.text)}"
    for objection in point.objections[:_OBJECTIONS]:
        yield f"objection ({objection.count:,}): {_short(objection.text)}"
    for column, shares in point.by.items():
        if marked := [f"{s.differs} in {s.value} ({s.share:.0%})" for s in shares if s.differs]:
            yield f"{column}: {', '.join(marked)}"
    if point.copies:
        yield f"{point.copies:,} from campaigns"


def _short(text: str, length: int = _LONGEST) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def _wrapped(lead: str, text: str, width: int | None) -> str:
    if not width or not text:
        return lead + text
    hanging = " " * (len(lead) - 3) + "│  " if "├" in lead else " " * len(lead)
    return textwrap.fill(text, max(width, 40), initial_indent=lead, subsequent_indent=hanging)
