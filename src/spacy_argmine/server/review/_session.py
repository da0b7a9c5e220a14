"""The documents under review: their order, their corrections and what can be undone."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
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

ACTIONS = (*EDITS, "accept", "reopen", "reset", "undo", "redo")
_STEPS_KEPT = 200


class Saved(NamedTuple):
    """A corrected graph, and its line in the file."""

    graph: Graph
    line: str

    @classmethod
    def of(cls, graph: Graph) -> "Saved":
        return cls(graph, serialise(graph))


@dataclass
class Document:
    """The graph as it was `given`, and its correction. None stands for no correction."""

    address: str
    given: Graph
    saved: Saved | None = None
    past: list[Saved | None] = field(default_factory=list)
    future: list[Saved | None] = field(default_factory=list)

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

    def __init__(self, graphs: Iterable[Graph], file: ReviewFile) -> None:
        self.file, self._palette = file, Palette()
        pairs = list(_with_corrections(list(graphs), file.read()))
        named = zip(addresses(given for given, _ in pairs), pairs, strict=True)
        documents = [
            Document(a, given, Saved.of(saved) if saved else None)
            for (a, given), (_, saved) in named
        ]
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

    def view(self, document: Document) -> dict[str, Any]:
        """Return all that the page needs to show a document and to change it."""
        draft = Editor(document.graph).result("predicted")
        return {
            **review_view(document.address, draft, self._palette),
            "row": document.row,
            "revision": document.revision,
            "undo": bool(document.past),
            "redo": bool(document.future),
        }

    def change(self, document: Document, action: str, arguments: dict[str, Any]) -> str | None:
        """Carry out one of the `ACTIONS` and save it, or else change nothing.

        Returns:
            The id of the proposition or link to select.
        """
        if action in ("undo", "redo"):
            past, future = document.past, document.future
            source, sink = (past, future) if action == "undo" else (future, past)
            if not source:
                raise ArgmineError(f"There is nothing to {action}.")
            sink.append(self._save(document, source[-1]))
            source.pop()
            return None
        editor, selected = Editor(document.graph), None
        if action in EDITS:
            before = editor.result("predicted")
            selected = validate_call(getattr(editor, action))(**arguments)
            if editor.result("predicted") == before:
                return selected
        graph = editor.result("gold" if action == "accept" else "predicted")
        saved = None if action == "reset" else Saved.of(graph)
        if saved != document.saved:
            document.past = [*document.past, self._save(document, saved)][-_STEPS_KEPT:]
            document.future = []
        return selected

    def _save(self, document: Document, saved: Saved | None) -> Saved | None:
        """Write the file with this correction, take it on, and return the one before it."""
        states = (saved if other is document else other.saved for other in self.documents.values())
        self.file.write(state.line for state in states if state)
        before, document.saved = document.saved, saved
        vars(document).pop("row", None)
        return before


def _with_corrections(
    given: list[Graph], saved: list[Graph]
) -> Iterator[tuple[Graph, Graph | None]]:
    """Pair each graph with its correction. One whose text has left the input is kept too."""
    found: dict[int, Graph] = {}
    # Ids may be row numbers, which shift, so the text alone decides where no id agrees.
    for key in (lambda graph: (graph.id, graph.text), lambda graph: graph.text):
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for number, graph in enumerate(given):
            if number not in found:
                waiting[key(graph)].append(number)
        unmatched = []
        for correction in saved:
            if numbers := waiting[key(correction)]:
                number = numbers.popleft()
                found[number] = replace(correction, id=given[number].id)
            else:
                unmatched.append(correction)
        saved = unmatched
    yield from ((graph, found.get(number)) for number, graph in enumerate(given))
    yield from ((correction, correction) for correction in saved)
