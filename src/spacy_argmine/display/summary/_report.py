"""A summary as a report in Word, for its author to edit and to sign."""

from math import ceil
from pathlib import Path

from spacy_argmine._wording import counted
from spacy_argmine.display._text import one_line, opening
from spacy_argmine.display.summary._findings import (
    MEANING,
    NONE_RECURS,
    Data,
    Finding,
    Findings,
    percent,
)
from spacy_argmine.display.summary._word import ACCENT, PALE, WIDTH, Word, draw_bar

_DESCRIBED, _REASONS, _QUOTES, _CAMPAIGNS = 5, 3, 2, 10
_GROUPS_ACROSS = 6
_SIDES = {"for": "It speaks for the statement.", "against": "It speaks against the statement."}
_MARKS = {"higher": "▲ ", "lower": "▼ ", None: ""}


class Report:
    """The findings, a section for each theme, the groups, and a note on the method."""

    def __init__(self, data: Data) -> None:
        self.summary = summary = Findings(data)
        self.themes, self.comments = summary.themes, counted(len(summary.documents), "comment")
        self.word = Word(f"What {self.comments} {'says' if len(summary.documents) == 1 else 'say'}")

    def write(self, path: Path) -> None:
        self._findings()
        if self.themes:
            self.word.add("Theme by theme", "Heading 1")
            for number, theme in enumerate(self.themes, 1):
                self._theme(number, theme)
        if self.themes and self.summary["groups"]:
            self.word.add("How groups differ", "Heading 1")
            for column, groups in self.summary["groups"].items():
                self._groups(column, groups)
        if self.summary["campaigns"]:
            self._campaigns(self.summary["campaigns"])
        self._method()
        self.word.document.save(str(path))

    def _findings(self) -> None:
        add, summary = self.word.add, self.summary
        if summary.question:
            add(summary.question, "Subtitle", lead="Question:")
        if summary["topic"]:
            add(summary["topic"], "Subtitle", lead="Statement:")
        add("Main findings", "Heading 1")
        received = f"This report covers {self.comments}."
        if filler := len(summary["filler"]):
            received += f" Without the {filler:,} that said nothing, such as “n/a”, that is"
            received += f" {counted(summary.answers, 'answer')}."
        if not self.themes:
            add(f"{received} No point was found that several of them make.")
            return
        matched = percent(summary.matched / (summary.answers or 1))
        points = counted(len(summary.points), "key point")
        add(f"{received} Of these, {matched} were matched to the {points} below.")
        add("The points that were made most often are:", keep=True)
        for point in summary.points[:3]:
            lead = f"{_heading(point).rstrip('.')}:"
            opposed = point["opposed"] and f"Opposed by about {point['opposed']:,}."
            add(f"{_share_of_answers(point)} {opposed or ''}", "List Bullet", lead=lead)
        add(self._extent_of_checks())
        self._chart("Theme", self.themes, numbered=True)
        add(
            "Dark bars are checked counts, with their 95% interval in brackets. Pale bars are not "
            "checked. An answer may raise several themes, so shares need not add up to 100%.",
            "Caption",
        )

    def _extent_of_checks(self) -> str:
        points = self.summary.points
        if not (checks := [point.check for point in points if point.check]):
            return "Every count is a model’s estimate. None has been checked by a person."
        verdicts = counted(sum(check["checked"] for check in checks), "verdict")
        extent = f"A person checked {len(checks):,} of the {counted(len(points), 'key point')}"
        return f"{extent}, with {verdicts} in all. Counts marked “about” are not checked."

    def _chart(self, kind: str, items: list[Finding], numbered: bool = False) -> None:
        rows = [
            (f"{n}. " * numbered + _heading(item), "", item.percent(), item.figure(), item.status)
            for n, item in enumerate(items, 1)
        ]
        header = (kind, "", "Share", "Answers", "Check")
        # The points of all themes are drawn to one scale.
        most = max(peer.value for peer in (items if numbered else self.summary.points)) or 1
        table = self.word.table(header, rows, (5.8, 3.2, 2, 3.3, 2.7))
        for cells, item in zip(table, items, strict=True):
            draw_bar(cells[1], item.value / most, ACCENT if item.check else PALE)

    def _theme(self, number: int, theme: Finding) -> None:
        add, points = self.word.add, theme.points
        add(f"{number}. {_heading(theme)}", "Heading 2")
        if theme.stands_alone:
            self._point(points[0])
            return
        if theme["description"]:
            add(theme["description"], keep=True)
        add(f"Raised in {_share_of_answers(theme)} {_differences(theme)}", keep=True)
        if len(points) > 1:
            self._chart("Key point", points)
        for point in points[:_DESCRIBED]:
            add(_heading(point), "Heading 3")
            self._point(point)
        smaller = (point for point in points[_DESCRIBED:] if point["opposed"])
        if opposed := [f"{_heading(p).rstrip('.')} (by about {p['opposed']:,})" for p in smaller]:
            add(f"{'; '.join(opposed)}.", lead="Smaller points that are opposed:")

    def _point(self, point: Finding) -> None:
        add = self.word.add
        if point["description"]:
            add(point["description"], keep=True)
        is_made = point["count"] or point["check"]
        sentences = [
            f"Made in {_share_of_answers(point)}" if is_made else "No answer was matched.",
            point["copies"] and f"Campaign letters account for about {point['copies']:,}.",
            _SIDES.get(point["side"]),
            _differences(point),
        ]
        add(" ".join(filter(None, sentences)), keep=bool(point["count"]))
        if point["count"]:
            self._quotes(point, point["quotes"], _QUOTES)
            add(f"{_listed(point.recurring('reasons')) or NONE_RECURS}.", lead="Reasons:")
        if point["opposed"]:
            add(f"about {counted(point['opposed'], 'answer')}.", lead="Opposed by", keep=True)
            self._quotes(point, point["opponents"], 1)
        if objections := _listed(point.recurring("objections")):
            add(f"{objections}.", lead="Objections:")

    def _quotes(self, point: Finding, quotes: list[Data], most: int) -> None:
        """Of the surest quotes, prefer what a person confirmed, and what adds to the heading."""
        confirmed = point.confirmed()
        writers: dict[str, str] = {}
        for quote in sorted(quotes, key=lambda quote: quote["document"] not in confirmed):
            writers.setdefault(opening(self.summary.words(quote), 450), quote["document"])
        surest = list(writers)[:10]
        for words in sorted(surest, key=lambda w: len(w) < len(point["text"]) + 20)[:most]:
            paragraph = self.word.add(f"“{words}”", "Quote")
            paragraph.add_run(f" (comment\xa0{one_line(writers[words])})").italic = False

    def _groups(self, column: str, groups: list[Data]) -> None:
        self.word.add(f"By {column}", "Heading 2")
        across = ceil(len(groups) / ceil(len(groups) / _GROUPS_ACROSS)) if groups else 1
        for start in range(0, len(groups), across):
            part = slice(start, start + across)
            header = ["Theme", *(f"{g['value']} (n={g['answers']:,})" for g in groups[part])]
            rows = [
                [f"{n}. {_heading(theme)}", *map(_group_cell, theme["by"][column][part])]
                for n, theme in enumerate(self.themes, 1)
            ]
            widths = [min(11.4 / across, 3)] * (len(header) - 1)
            self.word.table(header, rows, [WIDTH - sum(widths), *widths])
            self.word.add(
                "The share of each group’s n answers that was matched to the theme; not checked. "
                "▲ and ▼ mark a difference from the other groups that chance would not explain.",
                "Caption",
            )

    def _campaigns(self, campaigns: list[Data]) -> None:
        add = self.word.add
        add("Campaigns", "Heading 1")
        add("These letters came in several copies, exact or lightly changed. Each copy counts.")
        for campaign in campaigns[:_CAMPAIGNS]:
            letter = opening(campaign["text"], 300)
            add(f"“{letter}”", "List Bullet", lead=f"{campaign['count']:,} copies:")
        if smaller := len(campaigns[_CAMPAIGNS:]):
            add(counted(smaller, "smaller campaign"), "List Bullet")

    def _method(self) -> None:
        add, summary = self.word.add, self.summary
        add("How this was counted", "Heading 1")
        add(
            "A model (spacy-argmine) read each comment in passages, and judged whether each makes "
            "or opposes a key point. An answer counts once for every point that it makes, and once "
            f"for each theme. Shares are of the {counted(summary.answers, 'answer')}, of which "
            f"{len(summary['unmatched']):,} fit no point. The figures describe those who "
            "wrote, and no wider population."
        )
        if unread := sum(bool(document["note"]) for document in summary["documents"]):
            add(f"The model could not read {counted(unread, 'comment')}.")
        add(f"{MEANING} Counts of reasons, opponents and groups are always the model’s matches.")
        add(
            f"A theme’s {_DESCRIBED} largest points are described. Opposition is named where any "
            "was found, and a reason if several gave it. Quotes are the writers’ own words, from "
            "among the surest matches: they illustrate a point, and are no sample."
        )
        if self.summary["groups"]:
            add(
                "Each group is set against the rest with Fisher’s exact test, at a false discovery "
                "rate of 5%. In this test, a campaign counts once."
            )


def _heading(item: Data) -> str:
    text = one_line(item["text"])
    # A name such as "eBay" keeps its spelling.
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _listed(statements: list[Data]) -> str:
    named = [f"{_heading(s).rstrip('.')} (about {s['count']:,})" for s in statements[:_REASONS]]
    rarer = len(statements) - len(named)
    return "; ".join([*named, f"and {rarer:,} more"] if rarer else named)


def _share_of_answers(item: Finding) -> str:
    answers = counted(item.value, "answer")
    if not item.check:
        return f"about {answers} ({item.percent()}), not checked."
    return f"{answers} ({item.percent()}; 95% interval {item.interval}), {item.status}."


def _differences(item: Finding) -> str:
    return " ".join(f"By {column}, the share is {named}." for column, named in item.differences())


def _group_cell(share: Data) -> str:
    return _MARKS[share["differs"]] + percent(share["share"], "≈")
