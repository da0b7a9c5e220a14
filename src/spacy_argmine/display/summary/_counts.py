"""How every output orders and words a summary's counts. An unchecked one never looks exact."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# A summary or a part of it, as in the JSON file.
Data = Mapping[str, Any]

NONE_RECURS = "none recurs"
MEANING = (
    "A count marked “about” is the model’s, and nobody has checked it. A checked count is "
    "estimated from a person’s yes or no on comments drawn by score, from the matched and the "
    "unmatched, with a 95% interval."
)


class Count(NamedTuple):
    """How many of the `answers` say something: by the `check` if there is one, or as `listed`."""

    listed: int
    answers: int
    check: Data | None = None

    @classmethod
    def of(cls, item: Data, summary: Data) -> "Count":
        """Return the count of a point, or of a theme, which follows its points' checks."""
        listed, answers = item["count"], answers_in(summary)
        if not item["check"] and (ids := item.get("key_points")):
            own = [cls.of(point, summary) for point in summary["key_points"] if point["id"] in ids]
            listed += sum(count.value - count.listed for count in own)
            listed = min(max(listed, *(count.value for count in own)), answers)
        return cls(listed, answers, item["check"])

    @property
    def value(self) -> int:
        return self.check["estimate"] if self.check else self.listed

    @property
    def share(self) -> float:
        return self.value / self.answers if self.answers else 0

    @property
    def interval(self) -> str:
        return f"{self.check['low']:,} to {self.check['high']:,}" if self.check else ""

    @property
    def status(self) -> str:
        return f"checked on {self.check['checked']:,}" if self.check else "not checked"

    def figure(self, hedge: str = "about ") -> str:
        """Return `about 120`, or `134 (110 to 160)`."""
        return f"{self.value:,} ({self.interval})" if self.check else f"{hedge}{self.value:,}"

    def percent(self, hedge: str = "about ") -> str:
        return percent(self.share, "" if self.check else hedge)


def percent(share: float, hedge: str = "about ") -> str:
    return "<1%" if 0 < share <= 0.005 else f"{hedge}{share:.0%}"


def answers_in(summary: Data) -> int:
    return len(summary["documents"]) - len(summary["filler"])


def largest_first(items: list[Data], summary: Data) -> list[Data]:
    return sorted(items, key=lambda item: -Count.of(item, summary).value)


def themes_of(summary: Data) -> list[tuple[Data, list[Data]]]:
    """Return each theme with its points, largest first by the counts that are shown."""
    points = {point["id"]: point for point in summary["key_points"]}
    return [
        (theme, largest_first([points[id_] for id_ in theme["key_points"]], summary))
        for theme in largest_first(summary["themes"], summary)
    ]


def stands_alone(theme: Data) -> bool:
    """Whether this is a point under no heading, which is shown once."""
    return theme["key_points"] == [theme["id"]]


def recurring(statements: list[Data]) -> list[Data]:
    """Leave out what one person said, which summaries of version 1 list too."""
    return [statement for statement in statements if statement["count"] > 1]


def differences(item: Data) -> dict[str, str]:
    """Name the groups of each column whose share differs by more than chance."""
    marked = {
        column: [
            f"{s['differs']} in {s['value']} ({percent(s['share'])})"
            for s in shares
            if s["differs"]
        ]
        for column, shares in item["by"].items()
    }
    return {column: ", ".join(found) for column, found in marked.items() if found}
