"""How every output orders and words a summary's counts. An unchecked one never looks exact."""

from collections import UserDict
from collections.abc import Iterable, Mapping
from typing import Any

# A summary or a part of it, as in the JSON file.
Data = Mapping[str, Any]

_CATCH_ALL = "Other points"
NONE_RECURS = "none recurs"
MEANING = (
    "A count marked “about” is the model’s, and nobody has checked it. A checked count is "
    "estimated from a person’s yes or no on comments drawn by score, from the matched and the "
    "unmatched, with a 95% interval."
)


class Finding(UserDict):
    """A key point, or a theme with its `points`, and the `value` to show as its count."""

    def __init__(self, data: Data, answers: int, points: Iterable["Finding"] = ()) -> None:
        super().__init__(data)
        self.points, self.check = _largest_first(points), data["check"]
        self.value = self.check["estimate"] if self.check else data["count"]
        if self.points and not self.check:
            # A theme follows the checks of its points.
            self.value += sum(point.value - point["count"] for point in self.points)
            self.value = min(max(self.value, self.points[0].value), answers)
        self.share = self.value / answers if answers else 0
        self.interval = f"{self.check['low']:,} to {self.check['high']:,}" if self.check else ""
        self.status = f"checked on {self.check['checked']:,}" if self.check else "not checked"
        # A point under no heading is its own theme, and is shown once.
        self.stands_alone = data.get("key_points") == [data["id"]]

    def figure(self, hedge: str = "about ") -> str:
        """Return `about 120`, or `134 (110 to 160)`."""
        return f"{self.value:,} ({self.interval})" if self.check else f"{hedge}{self.value:,}"

    def percent(self, hedge: str = "about ") -> str:
        return percent(self.share, "" if self.check else hedge)

    def recurring(self, key: str) -> list[Data]:
        """Leave out what one person said, which summaries of version 1 list too."""
        return [statement for statement in self[key] if statement["count"] > 1]

    def confirmed(self) -> set[str]:
        return {verdict["document"] for verdict in self["verdicts"] if verdict["makes"]}

    def differences(self) -> Iterable[tuple[str, str]]:
        """Yield each column with those of its groups whose share differs by more than chance."""
        for column, shares in self["by"].items():
            marked = (s for s in shares if s["differs"])
            if named := [f"{s['differs']} in {s['value']} ({percent(s['share'])})" for s in marked]:
                yield column, ", ".join(named)


class Findings(UserDict):
    """A summary, with its `themes` and `points` largest first by the counts that are shown."""

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        self.documents = {document["id"]: document for document in data["documents"]}
        self.answers = len(data["documents"]) - len(data["filler"])
        self.matched = self.answers - len(data["unmatched"])
        points = {point["id"]: Finding(point, self.answers) for point in data["key_points"]}
        self.themes = _largest_first(
            Finding(theme, self.answers, [points[id_] for id_ in theme["key_points"]])
            for theme in data["themes"]
        )
        self.themes.sort(key=lambda theme: theme["text"] == _CATCH_ALL)
        self.points = _largest_first(point for theme in self.themes for point in theme.points)
        for theme in self.themes:
            for point in theme.points:
                point["theme"] = None if theme.stands_alone else theme["text"]
        # A survey's column is headed by its question, and any other by a word such as "comment".
        self.question = data["question"] if len((data.get("question") or "").split()) > 2 else None

    def words(self, quote: Data) -> str:
        return self.documents[quote["document"]]["text"][quote["start"] : quote["end"]]


def percent(share: float, hedge: str = "about ") -> str:
    return "<1%" if 0 < share <= 0.005 else f"{hedge}{share:.0%}"


def _largest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.value)
