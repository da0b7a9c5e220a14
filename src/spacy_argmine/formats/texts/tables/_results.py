"""The tables of results: one with a row for each proposition, and one for each document."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, starmap
from tempfile import TemporaryFile
from typing import IO, Any

from spacy_argmine._wording import counted
from spacy_argmine.formats._document import NOTE
from spacy_argmine.formats.texts.prose import TURNS
from spacy_argmine.formats.texts.tables._table import Cell, Table
from spacy_argmine.graph import Claim, Graph, Proposition, overview

# Each column, and its width in a workbook.
WIDTHS = {
    "document_id": 16,
    "proposition_id": 15,
    "text": 60,
    "type": 15,
    "start": 8,
    "end": 8,
    "score": 8,
    "claim_score": 13,
    "supports": 45,
    "attacks": 45,
    "reasons": 45,
    "objections": 45,
    "other_links": 25,
    "note": 35,
}
COLUMNS = tuple(WIDTHS)
_CLAIMS = "claims and their reasons"
_OVERVIEW = {"thesis": 50, "thesis_score": 16, "claims": 8, _CLAIMS: 80, "answers_objection": 19}
WIDTHS |= _OVERVIEW

_LINK_COLUMNS = {"support": ("supports", "reasons"), "attack": ("attacks", "objections")}


def is_result(table: Table) -> bool:
    """Whether it is a table of results that we wrote."""
    return tuple(table.columns[: len(COLUMNS)]) == COLUMNS


@contextmanager
def result_sheets(graphs: Iterable[Graph]) -> Iterator[dict[str, Iterator[list[Cell]]]]:
    """Each table's header, then at least one row for each document. `meta` gives more columns."""
    with TemporaryFile("w+") as first, TemporaryFile("w+") as second:
        propositions = _Waiting(COLUMNS, first)
        documents = _Waiting(("document_id", *_OVERVIEW, "note"), second)
        for graph in graphs:
            meta = _carried(graph)
            rows = [*_proposition_rows(graph), *_claim_rows(graph)]
            rows.sort(key=lambda row: row.get("start", float("inf")))
            problem = None if graph.layers else str(graph.meta.get(NOTE, "not analysed"))
            why_empty = None if rows else problem or "no claim or proposition was found"
            for row in rows or [{"text": graph.text, "note": why_empty}]:
                extra = {"speaker": row["speaker"], **meta} if row.get("speaker") else meta
                propositions.add(graph, row, extra)
            documents.add(graph, {**_overview(graph), "note": why_empty}, meta)
        yield {"propositions": propositions.rows(len(COLUMNS)), "Documents": documents.rows(1)}


class _Waiting:
    """Rows that wait on disk, since their header is known only after the last graph."""

    def __init__(self, columns: Sequence[str], file: IO[str]) -> None:
        self._columns, self._file, self._carried = columns, file, dict[str, None]()

    def add(self, graph: Graph, row: dict[str, Any], meta: dict[str, Cell]) -> None:
        self._carried |= dict.fromkeys(meta)
        self._file.write(json.dumps([[graph.id, *map(row.get, self._columns[1:])], meta]) + "\n")

    def rows(self, at: int) -> Iterator[list[Cell]]:
        """The header and the rows, with the columns of `meta` `at` this place."""
        names = (f"{name} (input)" if name in self._columns else name for name in self._carried)
        yield [*self._columns[:at], *names, *self._columns[at:]]
        self._file.seek(0)
        for cells, meta in map(json.loads, self._file):
            yield [*cells[:at], *map(meta.get, self._carried), *cells[at:]]


def _overview(graph: Graph) -> dict[str, Any]:
    if "propositions" not in graph.layers:
        return {}
    thesis, claims, answers = overview(graph)
    links = graph.layers.get("relations")

    def line(claim: Proposition, reasons: int) -> str:
        # A model that found no reason has mostly missed one.
        count = f"{counted(reasons, 'reason')}: " if reasons or links == "gold" else ""
        return count + " ".join(graph.text_of(claim).split())

    return {
        "thesis": thesis and graph.text_of(thesis),
        "thesis_score": thesis and thesis.score,
        "claims": len(claims),
        _CLAIMS: "\n".join(starmap(line, claims)),
        "answers_objection": links and {True: "yes", False: "no", None: "unsure"}[answers],
    }


def _carried(graph: Graph) -> dict[str, Cell]:
    """The document's `meta`, less what other columns show."""
    shown = {NOTE: not graph.layers, TURNS: isinstance(graph.meta.get(TURNS), list)}
    return {
        key: value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)
        for key, value in graph.meta.items()
        if not shown.get(key)
    }


def _proposition_rows(graph: Graph) -> Iterator[dict[str, Any]]:
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    links: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def mention(id_: str, score: float | None) -> str:
        certainty = "" if score is None else f" ({score:.2f})"
        return f"{id_}{certainty}: {' '.join(texts[id_].split())}"

    for source, label, target, score in graph.pairs:
        if label in _LINK_COLUMNS:
            outgoing, incoming = _LINK_COLUMNS[label]
            links[source][outgoing].append(mention(target, score))
            links[target][incoming].append(mention(source, score))
        else:
            links[source]["other_links"].append(f"{label} to {mention(target, score)}")
            links[target]["other_links"].append(f"{label} from {mention(source, score)}")
    for proposition in graph.propositions:
        row: dict[str, Any] = {name: "\n".join(x) for name, x in links[proposition.id].items()}
        row |= {"proposition_id": proposition.id, "text": texts[proposition.id]}
        row |= {"type": proposition.label, "score": proposition.score}
        row["speaker"] = proposition.speaker
        if proposition.fragments:
            start, end = proposition.fragments[0][0], proposition.fragments[-1][1]
            scores = (c.score for c in _claims_over(graph, start, end) if c.score is not None)
            row |= {"start": start, "end": end, "claim_score": max(scores, default=None)}
        yield row


def _claims_over(graph: Graph, start: int, end: int) -> Sequence[Claim]:
    first = bisect_right(graph.claims, start, key=lambda claim: claim.end)
    return graph.claims[first : bisect_left(graph.claims, end, key=lambda claim: claim.start)]


def _claim_rows(graph: Graph) -> Iterator[dict[str, Any]]:
    """Sentences that make a claim, and in which no proposition was found."""
    fragments = sorted(fragment for p in graph.propositions for fragment in p.fragments)
    reach = [0, *accumulate((end for _, end in fragments), max)]
    for start, end, is_claim, score in graph.claims:
        if is_claim and reach[bisect_left(fragments, (end, 0))] <= start:
            row = {"text": graph.text[start:end], "type": "claim_sentence"}
            yield {**row, "start": start, "end": end, "claim_score": score}
