"""The table of results, with a row for each proposition."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from tempfile import TemporaryFile
from typing import Any

from spacy_argmine.formats._document import NOTE
from spacy_argmine.formats.texts.prose import TURNS
from spacy_argmine.formats.texts.tables._table import Cell, Table
from spacy_argmine.graph import Claim, Graph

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

_LINK_COLUMNS = {"support": ("supports", "reasons"), "attack": ("attacks", "objections")}


def is_result(table: Table) -> bool:
    """Whether it is a table of results that we wrote."""
    return tuple(table.columns[: len(COLUMNS)]) == COLUMNS


def result_rows(graphs: Iterable[Graph]) -> Iterator[list[Cell]]:
    """The header, then at least one row for each document. Each key of `meta` is a column."""
    carried: dict[str, None] = {}
    # The header is known only after the last graph, so the rows wait on disk.
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        for graph in graphs:
            meta = _carried(graph)
            rows = sorted([*_proposition_rows(graph), *_claim_rows(graph)], key=_position)
            for row in rows or [{"text": graph.text, "note": _why_empty(graph)}]:
                cells = [graph.id, *map(row.get, COLUMNS[1:])]
                extra = {"speaker": row["speaker"], **meta} if row.get("speaker") else meta
                carried |= dict.fromkeys(extra)
                waiting.write(json.dumps([cells, extra]) + "\n")
        yield [*COLUMNS, *(f"{name} (input)" if name in COLUMNS else name for name in carried)]
        waiting.seek(0)
        for cells, meta in map(json.loads, waiting):
            yield [*cells, *map(meta.get, carried)]


def _carried(graph: Graph) -> dict[str, Cell]:
    """The document's `meta`, less what other columns show."""
    shown = {NOTE: not graph.layers, TURNS: isinstance(graph.meta.get(TURNS), list)}
    return {key: _as_cell(value) for key, value in graph.meta.items() if not shown.get(key)}


def _position(row: dict[str, Any]) -> float:
    return row.get("start", float("inf"))


def _as_cell(value: object) -> Cell:
    return (
        value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )


def _why_empty(graph: Graph) -> str:
    if not graph.layers:
        return str(graph.meta.get(NOTE, "not analysed"))
    return "no claim or proposition was found"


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
