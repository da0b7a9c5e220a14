"""Relating the pairs in a user's input: texts and a statement, a table of pairs, or a thread."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from spacy_argmine.analysis._output import protect_inputs
from spacy_argmine.analysis.relating._relate import PairPipeline, Relater, Stance, check_lengths
from spacy_argmine.analysis.relating._results import Related, Row, files_of
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import (
    AUTHOR,
    REPLY_TO,
    STDIN,
    Document,
    Table,
    Texts,
    classify,
    is_placeholder,
    is_table,
    read_table,
)

_SOURCES = ("source", "premise", "argument", "reason", "comment", "response", "text", "sentence1")
_TARGETS = ("target", "statement", "claim", "conclusion", "topic", "hypothesis", "sentence2")
# What exports give as the parent of an opening post.
_NO_PARENT = ("", "0", "-1")


def relate_file(
    texts: Texts, statement: str | None, target_column: str | None, pipeline: PairPipeline
) -> Related:
    """Return a row for each of the texts, and write them to `texts.output` if it is set.

    Each is set against `statement`. Without one, the input is a table of pairs or a thread.
    """
    rows = list(_rows(texts, statement, target_column))
    related = Related(rows, is_thread=any(row.post for row in rows))
    for file in files_of(texts.output, related.is_thread) if texts.output else ():
        protect_inputs(file, texts.inputs)
    if asked := [row for row in rows if not row.stance.note]:
        relater = Relater(pipeline, replies=related.is_thread)
        stances = relater.stances((row.source, row.target) for row in asked)
        progress = tqdm(asked, unit="pair", leave=False, disable=None, delay=2)
        for row, stance in zip(progress, stances, strict=True):
            row.stance = stance
    if not any(row.stance.label for row in rows):
        why = "".join(f" {row.stance.note}" for row in (asked or rows)[-1:])
        raise ArgmineError(f"there is no pair to relate:{why}" if why else "the input has no text.")
    if texts.output:
        related.write(texts.output, texts.report)
    return related


def _rows(texts: Texts, statement: str | None, target_column: str | None) -> Iterator[Row]:
    """Yield a row for each text. One that cannot be related has a note that says why."""
    ways = {
        "a statement": statement is not None,
        "--target-column": target_column,
        "--reply-column": texts.columns.is_thread,
    }
    if len(named := [name for name, is_given in ways.items() if is_given]) > 1:
        raise ArgmineError(f"there is both {named[0]} and {named[1]}. Give one of them.")
    if statement is not None:
        return _against(texts, statement)
    if texts.columns.is_thread:
        return _replies(texts)
    (given,), wanted = texts.inputs, texts.columns
    path = None if given == STDIN else classify(given, terse=True)
    if not (isinstance(path, Path) and path.is_file() and is_table(path, texts.format)):
        raise ArgmineError(
            "give the statement to set this against, as the second argument. "
            "Without one, give one table's file, or a thread with --reply-column."
        )
    columns = [*wanted.named, *filter(None, [target_column])]
    table = read_table(path, columns, sheet=wanted.sheet, format=texts.format)
    if REPLY_TO in table.columns and not target_column:
        return _replies(texts)
    return _pairs(texts, table, target_column)


def _against(texts: Texts, statement: str) -> Iterator[Row]:
    if not statement.strip():
        raise ArgmineError("the statement is blank. Give a sentence, in quotes.")
    if os.path.isfile(statement):  # noqa: PTH113  Path's fails on a text too long for a name.
        raise InputError(statement, "this is a file", "Give the statement itself, in quotes.")
    for document in replace(texts, terse=True):
        yield _row(document, statement, check_lengths(document.graph.text, statement))


def _pairs(texts: Texts, table: Table, target_column: str | None) -> Iterator[Row]:
    wanted = texts.columns
    sources = [table.find(column) for column in wanted.text]
    target = table.find(target_column) if target_column else None
    taken = {"id", *(column.casefold() for column in (*sources, wanted.id, target) if column)}
    free = {column.casefold(): column for column in table.columns if column.casefold() not in taken}
    if not target and list(free) == ["1", "2"]:  # A table without a header.
        sources, target = ["1"], "2"
    target = target or next((free[name] for name in _TARGETS if name in free), None)
    sources = sources or [free[name] for name in _SOURCES if name in free][:1]
    if not target or not (sources or target_column) or target in sources:
        remedy = (
            "Give the statement as the second argument, or name two columns with --text-column "
            "and --target-column, or a thread's parents with --reply-column. "
            f"The columns are {', '.join(map(repr, table.columns))}."
        )
        raise InputError(table.source.name, "there is nothing to set the texts against", remedy)
    texts.notify(f"{table.source.name}: targets from {target!r}.")
    columns = replace(wanted, text=sources, keep=[target, *wanted.keep])
    for document in replace(texts, columns=columns):
        source, own = document.graph.text, document.graph.meta.get(target, "")
        is_same = source.split() == own.split()
        problem = "the text is its own target. Give a statement." if is_same else None
        row = _row(document, own, problem or check_lengths(source, own))
        row.kept.pop(target, None)
        yield row


def _replies(texts: Texts) -> Iterator[Row]:
    if len(texts.columns.text) > 1:
        raise ArgmineError("a thread has one text for each post. Give one --text-column.")
    posts = list(replace(texts, columns=replace(texts.columns, thread=True)))
    by_id = defaultdict(list)
    for post in posts:
        by_id[post.graph.id].append(post)
    for post in posts:
        id_ = post.graph.meta.get(REPLY_TO, "")
        parents = [other for other in by_id.get(id_, ()) if other is not post]
        # Each file of a folder may number its posts anew.
        parents = [other for other in parents if _file(other) == _file(post)] or parents
        problem = _unanswerable(post, id_, parents)
        parent = parents[0].graph if parents else None
        row = _row(post, parent.text if parent else "", problem)
        row.post = {key: row.kept.pop(key, "") for key in (REPLY_TO, AUTHOR)}
        row.post["parent_author"] = parent.meta.get(AUTHOR, "") if parent else ""
        yield row


def _unanswerable(post: Document, id_: str, parents: list[Document]) -> str | None:
    if not parents:
        is_opening = id_ in (*_NO_PARENT, post.graph.id)
        return "it opens a thread" if is_opening else f"its parent {id_!r} is not in the input"
    if len({parent.graph.text for parent in parents}) > 1:
        return f"several posts have the id of its parent, {id_!r}"
    for name, own in (("it", post), ("its parent", parents[0])):
        if own.problem or is_placeholder(own.graph.text):
            return f"{name} has no text to read"
    return None


def _file(document: Document) -> str:
    return document.place.rpartition(", ")[0]


def _row(document: Document, target: str, problem: str | None) -> Row:
    source = document.graph.text
    problem = document.problem or (problem if source.strip() else "no text")
    problem = problem or ("the text holds no answer" if is_placeholder(source) else None)
    problem = problem or (None if target.strip() else "no target")
    stance = Stance(None, {}, note=f"{document.place}: {problem}" if problem else "")
    return Row(document.graph.id or "", source, target, dict(document.graph.meta), stance)
