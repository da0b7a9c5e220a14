"""A summary's page. Its script draws it from the summary's JSON, and needs no network."""

from typing import Any

from spacy_argmine.display._templates import page
from spacy_argmine.display.summary._findings import MEANING, Data, Findings
from spacy_argmine.display.summary._tree import summary_tree

_VIEWS = ["data", "filters", "parts", "points", "groups", "piles", "report", "comment", "frame"]
_LIVE = ["saving", "questions", "edits", "checking", "live"]


def summary_page(data: Data, lines: str = "", session: Data | None = None) -> str:
    """Return the offline page, with the points as `lines` to edit, or a `session`'s live page."""
    scripts = [*_VIEWS, "keyboard", *(_LIVE if session else ["offline"])]
    styles = ["summary", "live"] if session else ["summary"]
    parts = [*(f"summary/{name}.css" for name in styles), *(f"summary/{n}.js" for n in scripts)]
    # A page gets passed around, so of the columns it holds only the groups.
    shown = {
        **_without(data, "settings"),
        "key_points": [_without(point, "scores") for point in data["key_points"]],
        "documents": [
            _without(document, "columns", "links", "propositions") for document in data["documents"]
        ],
    }
    question = Findings(data).question
    title = data["topic"] or question or f"What {len(data['documents']):,} comments say"
    values = {"data": shown, "title": title, "lines": lines, "session": session}
    values |= {"tree": summary_tree(data), "meaning": MEANING}
    return "".join(page("summary.html", parts, live=bool(session), **values))


def _without(entry: Data, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key not in keys}
