"""`argmine relate`: the pairs in a user's files, and a table of the answers."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import STDIN, Cell, Document, Input, Texts, read_table, write_table
from spacy_argmine.graph import Graph
from spacy_argmine.stance._relate import PairModel, PairPipeline, Stance, check_lengths

_SOURCES = ("source", "premise", "argument", "reason", "comment", "response", "text", "sentence1")
_TARGETS = ("target", "statement", "claim", "conclusion", "topic", "hypothesis", "sentence2")
_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")


class RelatedRow(NamedTuple):
    """A pair and its answer, or else a `note` on why it has none. `kept` holds other columns."""

    id: str
    source: str
    target: str
    kept: dict[str, Any]
    note: str = ""
    stance: Stance | None = None

    def to_json(self) -> dict[str, Any]:
        answer = asdict(self.stance) if self.stance else {"label": None, "note": self.note}
        pair = {"id": self.id, "source": self.source, "target": self.target}
        return pair | answer | ({"kept": self.kept} if self.kept else {})


def relate_file(
    texts: Texts, statement: str | None, target_column: str | None, pipeline: PairPipeline
) -> list[RelatedRow]:
    """Return a row for each of the texts, and write them to `texts.output` if it is set.

    Each is set against `statement`. Without one, the input is a table that holds the targets too.
    """
    if texts.output and (texts.output.suffix.lower() not in _SUFFIXES or texts.output.is_dir()):
        raise InputError(texts.output, "this names no table", f"End it in {', '.join(_SUFFIXES)}.")
    if statement is not None and target_column:
        raise ArgmineError("there is both a statement and --target-column. Give one of them.")
    rows = list(
        _in_table(texts, target_column) if statement is None else _against(texts, statement)
    )
    pairs = [(row.source, row.target) for row in rows if not row.note]
    if not pairs:
        raise ArgmineError(f"there is no pair to relate. {rows[0].note if rows else ''}".strip())
    answers = PairModel(pipeline).stances(pairs)
    progress = tqdm(rows, unit="pair", leave=False, disable=None, delay=2)
    rows = [row if row.note else row._replace(stance=next(answers)) for row in progress]
    if texts.output:
        _write(rows, texts.output, texts)
    return rows


def _against(texts: Texts, statement: str) -> Iterator[RelatedRow]:
    if not statement.strip():
        raise ArgmineError("the statement is blank. Give a sentence, in quotes.")
    if os.path.isfile(statement):  # noqa: PTH113  Path's fails on a text too long for a name.
        raise InputError(statement, "this is a file", "Give the statement itself, in quotes.")
    for document in replace(texts, inputs=[_typed(given) for given in texts.inputs]):
        yield _row(document, statement, dict(document.graph.meta))


def _typed(given: Input) -> Input:
    """Return a few words as a text. `Texts` would ask for a full stop, lest they name a file."""
    if not isinstance(given, str) or os.path.exists(given):  # noqa: PTH110
        return given
    is_text = " " in given.strip() and not {".", "/", "\\"} & set(given)
    return Graph(given, id="text") if is_text else given


def _in_table(texts: Texts, target_column: str | None) -> Iterator[RelatedRow]:
    (given,), wanted = texts.inputs, texts.columns
    if given == STDIN or not isinstance(given, str) or (" " in given and not Path(given).suffix):
        raise ArgmineError("give the statement to set this text against, as the second argument.")
    named = [*wanted.named, *filter(None, [target_column])]
    table = read_table(given, named, sheet=wanted.sheet)
    ids = {"id", (wanted.id or "").casefold()}
    free = {c.casefold(): c for c in table.columns if c.casefold() not in ids}
    target = table.find(target_column) if target_column else _first(free, _TARGETS)
    sources = [table.find(column) for column in wanted.text]
    free = {name: column for name, column in free.items() if column not in (target, *sources)}
    if not sources and (source := _first(free, _SOURCES)):
        sources = [source]
    if target is None and list(free) == ["1", "2"]:  # A table without a header.
        sources, target = ["1"], "2"
    if target is None:
        remedy = (
            "Give the statement as the second argument, or its column with --target-column. "
            f"The columns are {', '.join(map(repr, table.columns))}."
        )
        raise InputError(given, "no column is named as the texts' target", remedy)
    columns = replace(wanted, text=sources, keep=[target, *wanted.keep])
    texts.notify(f"{given}: targets from {target!r}.")
    for document in replace(texts, columns=columns):
        kept = dict(document.graph.meta)
        yield _row(document, kept.pop(target, ""), kept)


def _first(columns: dict[str, str], names: Sequence[str]) -> str | None:
    return next((columns[name] for name in names if name in columns), None)


def _row(document: Document, target: str, kept: dict[str, Any]) -> RelatedRow:
    source = document.graph.text
    blank = "no text" if not source.strip() else "no target" if not target.strip() else None
    problem = document.problem or blank or check_lengths(source, target)
    note = f"{document.place}: {problem}" if problem else ""
    return RelatedRow(document.graph.id or "", source, target, kept, note)


def _write(rows: Sequence[RelatedRow], path: Path, texts: Texts) -> None:
    if path.suffix.lower() not in (".json", ".jsonl"):
        return write_table(_cells(rows), path, texts.report)
    records = [row.to_json() for row in rows]
    lines = map(json.dumps, records) if path.suffix.lower() == ".jsonl" else [json.dumps(records)]
    with atomic_path(path) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _cells(rows: Sequence[RelatedRow]) -> Iterator[list[Cell]]:
    labels = next(list(row.stance.scores) for row in rows if row.stance)
    own = ["id", "source", "target", "label", *labels, "passage", "note"]
    kept = list({name: None for row in rows for name in row.kept})
    yield [*own, *(f"{name} (input)" if name in own else name for name in kept)]
    for row in rows:
        answer: list[Cell] = [""] * (len(labels) + 2)
        if stance := row.stance:
            passage = stance.passage if stance.passages > 1 else ""
            answer = [stance.label, *stance.scores.values(), passage]
        others = (str(row.kept.get(name, "")) for name in kept)
        yield [row.id, row.source, row.target, *answer, row.note, *others]
