"""A summary's page. Its script draws it from the summary's JSON, and needs no network."""

from collections.abc import Mapping
from typing import Any

from spacy_argmine.display._templates import page

_VIEWS = ["data", "filters", "parts", "points", "groups", "piles", "report", "comment", "frame"]
_LIVE = ["saving", "questions", "edits", "checking", "live"]


def summary_page(
    data: Mapping[str, Any], lines: str = "", session: Mapping[str, Any] | None = None
) -> str:
    """Return the page.

    Args:
        data: What the summary's JSON file holds.
        lines: Its points as a list to edit, for the offline page.
        session: The state of a review. With it, the page is live.
    """
    scripts = [*_VIEWS, "keyboard", *(_LIVE if session else ["offline"])]
    styles = ["summary", "live"] if session else ["summary"]
    parts = [*(f"summary/{name}.css" for name in styles), *(f"summary/{n}.js" for n in scripts)]
    # A page gets passed around, so of the columns it holds only the groups.
    shown = {
        **_without(data, "settings"),
        "key_points": [_without(point, "scores") for point in data["key_points"]],
        "documents": [_without(document, "columns", "links") for document in data["documents"]],
    }
    title = data["topic"] or f"What {len(data['documents']):,} comments say"
    values = {"data": shown, "title": title, "tree": lines, "lines": lines, "session": session}
    return "".join(page("summary.html", parts, live=bool(session), **values))


def _without(entry: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key not in keys}
