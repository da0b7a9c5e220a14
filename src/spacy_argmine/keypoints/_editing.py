"""A person's changes to a summary. Each gives a new summary, counted, and says what was done."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar
from zlib import crc32

from spacy_argmine._wording import counted
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import normalize_text
from spacy_argmine.keypoints._checks import draw
from spacy_argmine.keypoints._counting import Counter
from spacy_argmine.keypoints._finding import find_narrower
from spacy_argmine.keypoints._summary import KeyPoint, Quote, Summary, Theme, Verdict, id_for

EDITS = ("rename", "merge", "split", "drop", "add", "regroup", "assign", "verdict")
_LONGEST_NAME = 300
_Item = TypeVar("_Item", bound=KeyPoint | Theme)


class Edit(NamedTuple):
    """The summary after a change, the change in words, and the id of what to look at next."""

    summary: Summary
    message: str
    focus: str | None


class Editor:
    """Makes one of the `EDITS` to a summary, which itself stays as it is.

    Points and themes are named by id, but for a `theme` to put a point under: that is a name,
    and may be a new one.
    """

    def __init__(self, summary: Summary, counter: Counter) -> None:
        counter.summary = summary
        self._counter = counter
        self._texts = {document.id: document.text for document in summary.documents}
        self._filler = set(summary.filler)
        self._points = {point.id: point for point in summary.key_points}
        self._themes = {theme.id: theme for theme in summary.themes if theme.id not in self._points}
        self._homes = {p.id: theme.id for theme in self._themes.values() for p in theme.key_points}

    def rename(self, id: str, text: str) -> Edit:
        """Give a point or a theme another name. What it counts stays."""
        if theme := self._themes.pop(id, None):
            self._themes[id] = replace(theme, text=(name := _name(text, self._themes.values())))
            return self._done(f"Renamed the theme “{theme.text}” to “{name}”", id)
        point = self._take(id)
        self._points[id] = point.worded(name := _name(text, self._points.values()))
        return self._done(f"Renamed “{point.text}” to “{name}”", id)

    def merge(self, id: str, into: str) -> Edit:
        """Make one of two points, or of two themes."""
        if id == into or (id in self._themes) != (into in self._themes):
            raise ArgmineError("Merge a point into another point, or a theme into another theme.")
        if theme := self._themes.get(id):
            self._homes |= {point.id: into for point in theme.key_points}
            return self._done(f"Merged “{theme.text}” into “{self._themes[into].text}”", into)
        kept, gone = pair = self._point(into), self._take(id)
        self._points[into] = replace(
            kept.worded(kept.text, [*kept.counted, *gone.statements]),
            verdicts=self._verdicts_on_either(*pair),
        )
        return self._done(f"Merged “{gone.text}” into “{kept.text}”", into)

    def split(self, id: str, texts: list[str], keep: bool = False) -> Edit:
        """Put narrower points in the place of one, or beside it, under a theme."""
        if len(texts) < (1 if keep else 2):
            raise ArgmineError("Write the narrower points, one a line: two or more, to replace it.")
        point = self._point(id) if keep else self._take(id)
        self._homes[id] = home = self._homes.get(id) or self._theme(point.text)
        # Who does not make a point makes none of its parts. A yes does not say which part.
        noes = [Verdict(v.document, False) for v in point.verdicts if not v.makes]
        parts = [self._new_point(text, home, noes) for text in texts]
        return self._done(f"Split “{point.text}” into {counted(len(parts), 'point')}", parts[0].id)

    def drop(self, id: str) -> Edit:
        """Drop a point, or a theme's heading."""
        if theme := self._themes.pop(id, None):
            return self._done(f"Dropped the theme “{theme.text}”, and kept its points")
        return self._done(f"Dropped “{self._take(id).text}”")

    def add(self, text: str, theme: str | None = None) -> Edit:
        """Add a point, and count it."""
        point = self._new_point(text, self._theme(theme) if theme else "")
        return self._done(f"Added “{point.text}”", point.id)

    def regroup(self, id: str, theme: str | None = None) -> Edit:
        """Put a point under a theme, or under none."""
        point = self._point(id)
        self._homes[id] = home = self._theme(theme) if theme else ""
        where = f"“{self._themes[home].text}”" if home else "no theme"
        return self._done(f"Put “{point.text}” under {where}", id)

    def assign(
        self,
        document: str,
        remove: str | None = None,
        add: str | None = None,
        text: str | None = None,
    ) -> Edit:
        """Take a comment from one point, give it to another or to a new `text`, or both."""
        if document not in self._texts or document in self._filler:
            raise ArgmineError(f"This summary has no answer #{document}.")
        if text is not None:
            add = self._new_point(text, self._homes.get(remove or "", "")).id
        if remove == add:
            raise ArgmineError("Name the point that the comment leaves, or another that it makes.")
        source = remove and f" from “{self._say(remove, Verdict(document, False)).text}”"
        target = add and f" to “{self._say(add, Verdict(document, True)).text}”"
        verb = "Moved" if add and remove else "Gave" if add else "Took"
        return self._done(f"{verb} {self._called(document)}{source or ''}{target or ''}")

    def verdict(self, id: str, document: str, makes: bool) -> Edit:
        """Answer for the comment that was drawn. No other may enter the sample."""
        asked = self.asked(id)
        if not asked or asked.document != document:
            raise ArgmineError(f"#{document} is not the comment that was drawn for this point.")
        point = self._say(id, Verdict(document, makes, drawn=True))
        answer = "yes" if makes else "no"
        return self._done(f"Said {answer} to {self._called(document)} for “{point.text}”", id)

    def asked(self, id: str) -> Quote | None:
        """Return the comment to check next, with its closest passage. None means none is left."""
        point = self._point(id)
        if not self._counter.texts:
            return None
        ids, texts, scores, vectors, spans = self._counter.evidence(point)
        rows = {id_: row for row, id_ in enumerate(ids)}
        verdicts = {rows[v.document]: v for v in point.verdicts if v.document in rows}
        row = draw(texts, scores, vectors, verdicts, seed=crc32(id.encode()))
        return None if row is None else Quote(ids[row], spans[row][0], spans[row][1], score=0)

    def narrower(self, id: str) -> list[str]:
        """Return what a point might be split into: what was merged, or its comments' own words."""
        point, counter = self._point(id), self._counter
        if len(point.counted) > 1:
            return point.counted
        return (
            find_narrower(counter.matcher, counter.maps, point.statements) if counter.texts else []
        )

    def _point(self, id: str) -> KeyPoint:
        if id not in self._points:
            raise ArgmineError("This summary has no such point. Reload the page.")
        return self._points[id]

    def _take(self, id: str) -> KeyPoint:
        return self._points.pop(self._point(id).id)

    def _new_id(self, *names: str) -> str:
        """A point that was renamed still has the id of its first name."""
        ids = (id_for(*names, *[""] * n) for n in count())
        return next(id_ for id_ in ids if id_ not in self._points and id_ not in self._themes)

    def _new_point(self, text: str, home: str, verdicts: Iterable[Verdict] = ()) -> KeyPoint:
        name = _name(text, self._points.values())
        point = KeyPoint(name, id=self._new_id(name), verdicts=list(verdicts))
        self._points[point.id], self._homes[point.id] = point, home
        return point

    def _theme(self, text: str) -> str:
        """Return the id of the theme of this name, which is made if there is none."""
        name = _name(text)
        if not (theme := _called_so(name, self._themes.values())):
            theme = Theme(id=self._new_id("theme", name), text=name, key_points=[])
            self._themes[theme.id] = theme
        return theme.id

    def _say(self, id: str, verdict: Verdict) -> KeyPoint:
        """Record a verdict, in place of any on the same text. One that was drawn stays so."""
        point, text = self._point(id), self._texts[verdict.document]
        others = [v for v in point.verdicts if self._texts.get(v.document) != text]
        drawn = verdict.drawn or any(v.drawn for v in set(point.verdicts) - set(others))
        self._points[id] = replace(point, verdicts=[*others, replace(verdict, drawn=drawn)])
        return point

    def _verdicts_on_either(self, first: KeyPoint, second: KeyPoint) -> list[Verdict]:
        """They are no sample of the merged point, since a no to one said nothing of the other."""
        listed = {*first.documents, *second.documents}
        verdicts = [*first.verdicts, *second.verdicts]
        standing = (v for v in verdicts if v.makes or v.document not in listed)
        return list(dict.fromkeys(replace(verdict, drawn=False) for verdict in standing))

    def _called(self, document: str) -> str:
        copies = [*self._texts.values()].count(self._texts[document]) - 1
        return f"#{document}" + (f" and {counted(copies, 'identical comment')}" if copies else "")

    def _done(self, message: str, focus: str | None = None) -> Edit:
        points = list(self._points.values())
        themes = (
            replace(theme, key_points=[p for p in points if self._homes.get(p.id) == theme.id])
            for theme in self._themes.values()
        )
        summary = self._counter.recount(points, [theme for theme in themes if theme.key_points])
        return Edit(replace(summary, edited=True), message, focus)


def _called_so(name: str, items: Iterable[_Item]) -> _Item | None:
    return next((i for i in items if normalize_text(i.text) == normalize_text(name)), None)


def _name(text: str, others: Iterable[KeyPoint | Theme] = ()) -> str:
    name = " ".join(text.encode(errors="replace").decode().split())
    if not any(map(str.isalnum, name)) or len(name) > _LONGEST_NAME:
        raise ArgmineError(f"Write a name in words, of {_LONGEST_NAME} characters at most.")
    if other := _called_so(name, others):
        raise ArgmineError(f"“{other.text}” is there already. Merge them, or choose another name.")
    return name
