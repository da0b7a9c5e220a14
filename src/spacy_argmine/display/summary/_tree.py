"""A summary as a tree of text."""

from collections.abc import Iterator, Sequence

from spacy_argmine._wording import counted
from spacy_argmine.display._branches import Branch, lines_of, wrapped
from spacy_argmine.display._text import one_line, opening
from spacy_argmine.display.summary._findings import NONE_RECURS, Data, Finding, Findings

_POINTS, _REASONS, _OBJECTIONS, _CAMPAIGNS = 5, 3, 2, 3
_LONGEST = 160


def summary_tree(data: Data, *, top: int | None = None, width: int | None = None) -> str:
    """Return the `top` themes with their largest points, or without `top` every point."""
    summary = Findings(data)
    shown = (_branch(theme, None if top is None else _POINTS) for theme in summary.themes[:top])
    lines = [line for branch in shown for line in lines_of(branch, width)]
    lines += _more(summary.themes, top, "theme")
    if not summary.themes:
        reason = "no two answers make the same point" if summary.answers else "all is filler"
        lines += wrapped(f"No key points: {reason}.", width)
    campaigns = [
        f"Campaign of {campaign['count']:,} copies: {opening(campaign['text'], 70)}"
        for campaign in summary["campaigns"][:_CAMPAIGNS]
    ]
    campaigns += _more(summary["campaigns"], _CAMPAIGNS, "campaign")
    notes = [campaigns, [_legend(summary)] if summary.themes else []]
    blocks = [wrapped(_overview(summary), width), lines]
    blocks += ([line for text in texts for line in wrapped(text, width)] for texts in notes)
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _overview(summary: Findings) -> str:
    points = counted(len(summary.points), "key point")
    if not all(theme.stands_alone for theme in summary.themes):
        points += f" in {counted(len(summary.themes), 'theme')}"
    return (
        f"{counted(len(summary.documents), 'document')}: {summary.matched:,} matched to {points}, "
        f"{len(summary['unmatched']):,} unmatched, {len(summary['filler']):,} filler"
    )


def _legend(summary: Findings) -> str:
    legend = "~ marks a model's count that nobody has checked."
    if any(point.check for point in summary.points):
        return f"{legend} A checked count has its 95% interval."
    return f"{legend} To check one: argmine review SUMMARY.json"


def _branch(item: Finding, most: int | None = None) -> Branch:
    if item.stands_alone:
        return _branch(item.points[0])
    side = f"[{item['side']}] " if item.get("side") else ""
    heading = f"{item.figure('~')}, {item.percent('~')}: {side}{opening(item['text'], _LONGEST)}"
    groups = [one_line(f"{column}: {named}") for column, named in item.differences()]
    notes = [*_more(item.points, most, "point"), *groups] if item.points else _details(item, groups)
    children = [*map(_branch, item.points[:most]), *(Branch(note, []) for note in notes)]
    return Branch(f"{heading} ({item.status})" if item.check else heading, children)


def _details(point: Finding, groups: list[str]) -> Iterator[str]:
    for reason in (reasons := point.recurring("reasons"))[:_REASONS]:
        yield f"reason (~{reason['count']:,}): {opening(reason['text'], _LONGEST)}"
    if point["count"] and not reasons:
        yield f"reasons: {NONE_RECURS}"
    if point["opposed"]:
        yield f"opposed by ~{point['opposed']:,}"
    for objection in point.recurring("objections")[:_OBJECTIONS]:
        yield f"objection (~{objection['count']:,}): {opening(objection['text'], _LONGEST)}"
    yield from groups
    if point["copies"]:
        yield f"~{point['copies']:,} from campaigns"


def _more(items: Sequence[Data], shown: int | None, noun: str) -> list[str]:
    hidden = len(items) - len(items[:shown])
    return [f"and {counted(hidden, f'smaller {noun}')}"] if hidden else []
