"""Getting a graph for each document: reading, screening and mining."""

import json
import os
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from spacy_argmine._wording import counted
from spacy_argmine.analysis import NOT_ANALYSED, Pipeline, mine
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import NOTE, Notify, Texts
from spacy_argmine.graph import Graph, decode, encode
from spacy_argmine.keypoints._cache import Cache
from spacy_argmine.keypoints._english import is_english, is_filler
from spacy_argmine.keypoints._matching import Matcher

_MOSTLY = 0.8
_FILE_ENDING = re.compile(r"(\.[a-z]{2,5}|[/\\])$")


def as_comments(inputs: list[Any]) -> list[Any]:
    """Return a list of comments as graphs, lest "n/a", "-" or "docs" be taken for a path.

    It is one if most of its strings neither exist nor end like a file. A missing value is empty.
    """
    strings = [given for given in inputs if isinstance(given, str)]
    paths = sum(os.path.exists(s) or bool(_FILE_ENDING.search(s)) for s in strings)  # noqa: PTH110
    if len(strings) < 2 or 2 * paths >= len(strings):
        return inputs
    filled = ("" if given is None or isinstance(given, float) else given for given in inputs)
    return [Graph(given) if isinstance(given, str) else given for given in filled]


def read_graphs(texts: Texts) -> list[Graph]:
    """Return every document under an id of its own. One that cannot be read says why."""
    documents = list(texts)
    problems = [f"{place}: {problem}" for _, place, problem in documents if problem]
    if len(problems) == len(documents):
        raise ArgmineError(next(iter(problems), "The input holds no texts to summarize."))
    if problems:
        unread = counted(len(problems), "document")
        texts.notify(f"Left unmatched, as unreadable: {unread}. The first is {problems[0]}")
    if any({"proposition_id", "claim_score"} <= graph.meta.keys() for graph, _, _ in documents):
        raise ArgmineError(
            "This table of `analyze` has a row for each proposition, and lacks the whole texts. "
            "Give the texts themselves, or what `analyze` saves with -o NAME.jsonl."
        )
    graphs = [
        replace(_set_aside(graph, problem) if problem else graph, id=graph.id or str(number))
        for number, (graph, _, problem) in enumerate(documents, 1)
    ]
    return _with_distinct_ids(graphs, texts.notify)


def problem_of(graph: Graph) -> str | None:
    """Return why a document cannot be summarized, if it cannot."""
    note = str(graph.meta.get(NOTE))
    return note if note.startswith(NOT_ANALYSED) and not graph.layers else None


def set_aside_other_languages(graphs: list[Graph], matcher: Matcher, notify: Notify) -> list[Graph]:
    """To an English encoder, all texts in another language look alike."""
    verdicts = [is_english(graph.text, matcher.knows) for graph in graphs]
    if foreign := verdicts.count(False):
        if foreign >= _MOSTLY * (foreign + verdicts.count(True)):
            raise ArgmineError(
                "These texts do not seem to be English, and the matcher knows no other language. "
                "Translate them first, or check --text-column."
            )
        notify(f"Left unmatched, as not English: {counted(foreign, 'document')}.")
    return [
        _set_aside(graph, "it does not seem to be English") if verdict is False else graph
        for graph, verdict in zip(graphs, verdicts, strict=True)
    ]


def mined(
    graphs: list[Graph], pipeline: Pipeline, cache: Cache, notify: Notify, output: Path | None
) -> list[Graph]:
    """Give a graph to each text that needs one, from the cache or else from the pipeline."""

    def needs_mining(graph: Graph) -> bool:
        return not (graph.layers or problem_of(graph) or is_filler(graph.text, has_claim=True))

    raw = {graph.text: graph.id for graph in graphs if needs_mining(graph)}
    if not raw:
        return graphs
    model = pipeline.fingerprint()
    stored = cache.get(model, raw).items()
    found = {text: decode({**json.loads(data), "text": text}) for text, data in stored}
    # Sorted, so that each text has the same batch, and so the same scores, in any order of input.
    if missing := [Graph(text, id=raw[text]) for text in sorted(raw.keys() - found.keys())]:
        texts = Texts(missing, notify=notify)
        with mine(texts, pipeline.name, output=output, code=pipeline.code) as analysis:
            fresh = {graph.text: replace(graph, id=None) for graph in analysis}
            cache.put(model, {text: _without_text(g) for text, g in fresh.items() if g.layers})
        found |= fresh
    return [
        replace(found[graph.text], id=graph.id, meta={**graph.meta, **found[graph.text].meta})
        if needs_mining(graph)
        else graph
        for graph in graphs
    ]


def _without_text(graph: Graph) -> bytes:
    return json.dumps({**encode(graph), "text": None}).encode()


def _set_aside(graph: Graph, problem: str) -> Graph:
    return Graph(graph.text, id=graph.id, meta={**graph.meta, NOTE: NOT_ANALYSED + problem})


def _with_distinct_ids(graphs: list[Graph], notify: Notify) -> list[Graph]:
    """Number the documents that share an id, by their text and not by their place."""
    given, distinct = {graph.id for graph in graphs}, {}
    numbers = count(2)
    for graph in sorted(graphs, key=lambda graph: (graph.id, graph.text, repr(graph.meta))):
        id_ = graph.id
        if id_ in distinct:
            id_ = next(name for n in numbers if (name := f"{graph.id}#{n}") not in given)
        else:
            numbers = count(2)
        distinct[id_] = replace(graph, id=id_)
    if repeats := len(graphs) - len(given):
        notify(f"{counted(repeats, 'document')} repeated an id, and got #2, #3 and so on.")
    return list(distinct.values())
