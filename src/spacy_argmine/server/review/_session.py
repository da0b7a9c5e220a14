"""The documents under review: their order, their corrections and what can be undone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hashlib import sha256
from typing import Any, Literal

from pydantic import validate_call

from spacy_argmine.analysis import certainty, serialise
from spacy_argmine.display import Palette, addresses, review_row, review_view
from spacy_argmine.graph import Graph
from spacy_argmine.server._history import History, Step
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


@dataclass(frozen=True)
class Document:
    """The graph as it was `given`, and its correction. None stands for no correction."""

    address: str
    given: Graph
    saved: Graph | None = None
    history: History = field(default_factory=History)

    @property
    def graph(self) -> Graph:
        return self.saved or self.given

    @cached_property
    def line(self) -> str:
        return serialise(self.graph)

    @property
    def status(self) -> Literal["new", "edited", "accepted"]:
        if not self.saved:
            return "new"
        return "accepted" if set(self.graph.layers.values()) == {"gold"} else "edited"

    @property
    def revision(self) -> str:
        """A digest of the content, so a page's copy is known to be current even after a restart."""
        return sha256(f"{self.status} {self.line}".encode()).hexdigest()[:16]

    @cached_property
    def row(self) -> dict[str, Any]:
        row = review_row(self.address, self.graph)
        sureness = "" if (score := certainty(self.given)) is None else f"{score:.2f}"
        return {**row, "status": self.status, "certainty": sureness}


class Session:
    """The documents by address, least certain first. It is for one thread at a time."""

    def __init__(
        self, graphs: Iterable[Graph], file: ReviewFile, notify: Callable[[str], None]
    ) -> None:
        self.file, self._palette = file, Palette()
        named = list(addresses(graphs))
        corrections = file.corrections_of([graph for _, graph in named], notify)
        documents = [Document(*pair, corrections.get(n)) for n, pair in enumerate(named)]
        documents.sort(key=lambda d: ((score := certainty(d.given)) is None, score))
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

    def view(self, address: str, tab: str) -> dict[str, Any]:
        """Return all that the page needs to show a document and to change it."""
        document = self.documents[address]
        draft, steps = Editor(document.graph).result("predicted"), document.history.nearest()
        return {
            **review_view(address, draft, self._palette),
            "row": document.row,
            "revision": document.revision,
            **{action: bool(step and step.tab == tab) for action, step in steps.items()},
        }

    def change(
        self, document: Document, action: str, arguments: dict[str, Any], tab: str
    ) -> dict[str, Any]:
        """Make a change and save it, or else change nothing. Say what to tell and to show."""
        if action in ("undo", "redo"):
            step = document.history.retrace(action, tab, partial(self._swap, document))
            notice = f"{'Undid' if action == 'undo' else 'Redid'} {step.message}."
            after = self.documents[document.address].graph
            return {**_what_differs(document.graph, after), "notice": notice}
        editor, selected = Editor(document.graph), None
        if action in EDITS:
            before = editor.result("predicted")
            selected = validate_call(getattr(editor, action))(**arguments)
            if editor.result("predicted") == before:
                return {"selected": selected}
        graph = editor.result("gold" if action == "accept" else "predicted")
        if (saved := None if action == "reset" else graph) != document.saved:
            document.history.add(Step(self._swap(document, saved), tab, _STEPS[action]))
        return {"selected": selected}

    def _swap(self, document: Document, saved: Graph | None) -> Graph | None:
        """Write the file with this correction, take it on, and return the one before it."""
        changed = replace(document, saved=saved)
        documents = self.documents | {document.address: changed}
        self.file.write(other.line for other in documents.values() if other.saved)
        self.documents = documents
        return document.saved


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
