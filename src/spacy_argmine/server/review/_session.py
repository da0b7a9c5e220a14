"""The documents under review: their order, their corrections and what can be undone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from pydantic import validate_call

from spacy_argmine.analysis import certainty, serialise
from spacy_argmine.display import Palette, addresses, review_row, review_view
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph
from spacy_argmine.server.review._editor import EDITS, Editor
from spacy_argmine.server.review._file import ReviewFile

# What a message calls each step that can be undone.
_STEPS = {
    "add": "making a proposition",
    "resize": "moving an end",
    "relabel": "a change of type or label",
    "mark": "marking a claim",
    "delete": "a deletion",
    "link": "making a link",
    "aim": "redirecting a link",
    "join": "joining a link",
    "split": "splitting a link",
    "flip": "flipping a link",
    "accept": "accepting this document",
    "reopen": "reopening this document",
    "reset": "starting over",
}
ACTIONS = (*_STEPS, "undo", "redo")
_STEPS_KEPT = 200


class Saved(NamedTuple):
    """A corrected graph, and its line in the file."""

    graph: Graph
    line: str

    @classmethod
    def of(cls, graph: Graph) -> "Saved":
        return cls(graph, serialise(graph))


class Step(NamedTuple):
    """The state that undoing or redoing an `action` leads to, and the `tab` that may do so."""

    saved: Saved | None
    action: str
    tab: str


@dataclass
class Document:
    """The graph as it was `given`, and its correction. None stands for no correction."""

    address: str
    given: Graph
    saved: Saved | None = None
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)

    @property
    def graph(self) -> Graph:
        return self.saved.graph if self.saved else self.given

    @property
    def status(self) -> Literal["new", "edited", "accepted"]:
        if not self.saved:
            return "new"
        return "accepted" if set(self.graph.layers.values()) == {"gold"} else "edited"

    @property
    def revision(self) -> str:
        """A digest of the content, so a page's copy is known to be current even after a restart."""
        return sha256(f"{self.status} {serialise(self.graph)}".encode()).hexdigest()[:16]

    @cached_property
    def certainty(self) -> float | None:
        return certainty(self.given)

    @cached_property
    def row(self) -> dict[str, Any]:
        row = review_row(self.address, self.graph)
        sureness = "" if self.certainty is None else f"{self.certainty:.2f}"
        return {**row, "status": self.status, "certainty": sureness}


class Session:
    """The documents by address, least certain first. It is for one thread at a time."""

    def __init__(
        self, graphs: Iterable[Graph], file: ReviewFile, notify: Callable[[str], None]
    ) -> None:
        self.file, self._palette = file, Palette()
        named = list(addresses(graphs))
        corrections = file.corrections_of([graph for _, graph in named], notify)
        documents = [Document(address, graph) for address, graph in named]
        for number, correction in corrections.items():
            documents[number].saved = Saved.of(correction)
        documents.sort(key=lambda d: (d.certainty is None, d.certainty))
        self.documents = {document.address: document for document in documents}

    def statuses(self) -> dict[str, str]:
        """Return the status of each document that is not new."""
        return {address: d.status for address, d in self.documents.items() if d.saved}

    def summary(self) -> dict[str, Any]:
        """Return where to start, where the work goes, and the labels that are in use."""
        waiting = (a for a, document in self.documents.items() if document.status != "accepted")
        place = self.file.place
        graphs = [document.graph for document in self.documents.values()]
        return {
            "place": place if place in self.documents else next(waiting, None),
            "file": self.file.path.name,
            "types": sorted({p.label for graph in graphs for p in graph.propositions}),
            "labels": sorted({link.label for graph in graphs for link in graph.links}),
        }

    def view(self, document: Document, tab: str) -> dict[str, Any]:
        """Return all that the page needs to show a document and to change it."""
        draft = Editor(document.graph).result("predicted")
        return {
            **review_view(document.address, draft, self._palette),
            "row": document.row,
            "revision": document.revision,
            "undo": [step.tab for step in document.past[-1:]] == [tab],
            "redo": [step.tab for step in document.future[-1:]] == [tab],
        }

    def change(
        self, document: Document, action: str, arguments: dict[str, Any], tab: str
    ) -> dict[str, Any]:
        """Carry out one of the `ACTIONS` and save it, or else change nothing.

        Returns:
            What the page should show: the id that is `selected`, or `words`, and a `notice`.
        """
        if action in ("undo", "redo"):
            return self._retrace(document, action, tab)
        editor, selected = Editor(document.graph), None
        if action in EDITS:
            before = editor.result("predicted")
            selected = validate_call(getattr(editor, action))(**arguments)
            if editor.result("predicted") == before:
                return {"selected": selected}
        graph = editor.result("gold" if action == "accept" else "predicted")
        saved = None if action == "reset" else Saved.of(graph)
        if saved != document.saved:
            step = Step(self._save(document, saved), action, tab)
            document.past, document.future = [*document.past, step][-_STEPS_KEPT:], []
        return {"selected": selected}

    def _retrace(self, document: Document, action: str, tab: str) -> dict[str, Any]:
        past, future = document.past, document.future
        source, sink = (past, future) if action == "undo" else (future, past)
        if not source:
            raise ArgmineError(f"There is nothing to {action}.")
        if source[-1].tab != tab:
            raise ArgmineError(f"That change was made in another tab, so {action} it there.")
        before = document.graph
        sink.append(source[-1]._replace(saved=self._save(document, source[-1].saved)))
        notice = f"{'Undid' if action == 'undo' else 'Redid'} {_STEPS[source.pop().action]}."
        return {**_what_differs(before, document.graph), "notice": notice}

    def _save(self, document: Document, saved: Saved | None) -> Saved | None:
        """Write the file with this correction, take it on, and return the one before it."""
        states = (saved if other is document else other.saved for other in self.documents.values())
        self.file.write(state.line for state in states if state)
        before, document.saved = document.saved, saved
        vars(document).pop("row", None)
        return before


def _what_differs(*versions: Graph) -> dict[str, Any]:
    """Point at what the second version has gained or changed, or else at where it lost a part."""
    before, after = (Editor(graph).result("gold") for graph in versions)
    had, has = (
        {p.id: p for p in graph.propositions} | {link.id: link for link in graph.links}
        for graph in (before, after)
    )
    if changed := [id_ for id_, part in has.items() if part != had.get(id_)]:
        return {"selected": changed[0]}
    if lost := [p for p in before.propositions if p.id not in has and p.fragments]:
        return {"words": (lost[0].fragments[0][0], lost[0].fragments[-1][1])}
    return {"selected": next((k.sources[0] for k in before.links if k.id not in has), None)}
