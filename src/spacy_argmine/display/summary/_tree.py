"""A summary as a tree of text."""

from collections.abc import Iterator

from spacy_argmine._wording import counted
from spacy_argmine.display._branches import Branch, lines_of, wrapped
from spacy_argmine.display._text import one_line, opening
from spacy_argmine.display.summary._counts import (
    NONE_RECURS,
    Count,
    Data,
    answers_in,
    differences,
    recurring,
    stands_alone,
    themes_of,
)

_POINTS, _REASONS, _OBJECTIONS, _CAMPAIGNS = 5, 3, 2, 3
_LONGEST = 160


def summary_tree(summary: Data, *, top: int | None = None, width: int | None = None) -> str:
    """Return the `top` themes with their points and reasons, in lines of at most `width`.

    Without `top`, every theme is shown with all its points.
    """
    themes = themes_of(summary)
    shown = [_theme(*theme, summary, None if top is None else _POINTS) for theme in themes[:top]]
    lines = [line for branch in shown for line in lines_of(branch, width)]
    lines += _more(len(themes) - len(shown), "theme")
    if not themes:
        reason = "no two answers make the same point" if answers_in(summary) else "all is filler"
        lines += wrapped(f"No key points: {reason}.", width)
    campaigns = [
        f"Campaign of {campaign['count']:,} copies: {opening(one_line(campaign['text']), 70)}"
        for campaign in summary["campaigns"][:_CAMPAIGNS]
    ]
    campaigns += _more(len(summary["campaigns"]) - len(campaigns), "campaign")
    notes = [campaigns, [_legend(summary)] if themes else []]
    blocks = [wrapped(_overview(summary), width), lines]
    blocks += ([line for text in texts for line in wrapped(text, width)] for texts in notes)
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _overview(summary: Data) -> str:
    unmatched = len(summary["unmatched"])
    points = counted(len(summary["key_points"]), "key point")
    if not all(map(stands_alone, summary["themes"])):
        points += f" in {counted(len(summary['themes']), 'theme')}"
    return (
        f"{counted(len(summary['documents']), 'document')}: {answers_in(summary) - unmatched:,} "
        f"matched to {points}, {unmatched:,} unmatched, {len(summary['filler']):,} filler"
    )


def _legend(summary: Data) -> str:
    legend = "~ marks a model's count that nobody has checked."
    if any(point["check"] for point in summary["key_points"]):
        return f"{legend} A checked count has its 95% interval."
    return f"{legend} To check one: argmine review SUMMARY.json"


def _theme(theme: Data, points: list[Data], summary: Data, most: int | None) -> Branch:
    if stands_alone(theme):
        return _point(points[0], summary)
    notes = [*_more(len(points) - len(points[:most]), "point"), *_groups(theme)]
    children = [_point(point, summary) for point in points[:most]]
    return Branch(_heading(theme, summary), [*children, *(Branch(note, []) for note in notes)])


def _point(point: Data, summary: Data) -> Branch:
    details = [Branch(detail, []) for detail in _details(point)]
    return Branch(_heading(point, summary), details)


def _heading(item: Data, summary: Data) -> str:
    count = Count.of(item, summary)
    side = f"[{item['side']}] " if item.get("side") else ""
    status = f" ({count.status})" if count.check else ""
    return f"{count.figure('~')}, {count.percent('~')}: {side}{_short(item['text'])}{status}"


def _details(point: Data) -> Iterator[str]:
    reasons = recurring(point["reasons"])
    for reason in reasons[:_REASONS]:
        yield f"reason (~{reason['count']:,}): {_short(reason['text'])}"
    if point["count"] and not reasons:
        yield f"reasons: {NONE_RECURS}"
    if point["opposed"]:
        yield f"opposed by ~{point['opposed']:,}"
    for objection in recurring(point["objections"])[:_OBJECTIONS]:
        yield f"objection (~{objection['count']:,}): {_short(objection['text'])}"
    yield from _groups(point)
    if point["copies"]:
        yield f"~{point['copies']:,} from campaigns"


def _groups(item: Data) -> list[str]:
    return [one_line(f"{column}: {groups}") for column, groups in differences(item).items()]


def _more(hidden: int, noun: str) -> list[str]:
    return [f"and {counted(hidden, f'smaller {noun}')}"] if hidden else []


def _short(text: str) -> str:
    return opening(one_line(text), _LONGEST)
