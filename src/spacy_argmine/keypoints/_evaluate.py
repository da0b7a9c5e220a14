"""Scoring the matcher on labelled matches: a user's table, or ArgKP."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy

from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report, Table, read_table
from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.keypoints._matching import (
    MAX_DETAIL,
    READY_MATCHER,
    Matcher,
    load_matcher,
    match_score,
    rank,
)
from spacy_argmine.training import check_output

_COLUMNS = {
    "text": ("text", "comment", "argument", "response", "answer"),
    "key_point": ("key_point", "keypoint", "point", "theme", "code"),
    "match": ("match", "label"),
    "topic": ("topic", "question"),
    "stance": ("stance", "side"),
}
_VERDICTS = {
    **dict.fromkeys(("1", "1.0", "yes", "y", "true", "match"), True),
    **dict.fromkeys(("0", "0.0", "no", "n", "false"), False),
    **dict.fromkeys(("", "?", "undecided"), None),
}
_RESAMPLES = 1000


@dataclass
class Labelled:
    """A text, and whether it makes some key points: True, False, or None for undecided."""

    text: str
    topic: str = ""
    stance: str = ""
    verdicts: dict[str, bool | None] = field(default_factory=dict)


def is_matcher(name: str) -> bool:
    """Return whether a pipeline's name stands for a matcher."""
    config = Path(name, "config.cfg")
    return (
        '"argmine_matcher"' in config.read_text("utf-8")
        if config.is_file()
        else name == READY_MATCHER
    )


def evaluate_matches(
    name: str,
    labels: Sequence[Path],
    split: str | None = None,
    output: Path | None = None,
    seed: int = 0,
    report: Report | None = None,
) -> dict[str, Any]:
    """Return the scores of a matcher on each file of labels, as `argmine evaluate` saves them."""
    if not labels:
        raise ArgmineError("Name a table with the columns text and key_point, or argkp.")
    if output:
        check_output(output, labels)
    tests = {str(path): read_labels(path, split or "test", report) for path in labels}
    matcher = load_matcher(name)
    scores = {test: {name: score_matcher(own, matcher, seed)} for test, own in tests.items()}
    result = {"version": 1, "tests": scores}
    if output:
        with atomic_path(output) as draft:
            draft.write_bytes(f"{json.dumps(result, indent=2)}\n".encode())
    return result


def read_labels(path: Path, split: str = "test", report: Report | None = None) -> list[Labelled]:
    """Return the labels of a table, or of one split of ArgKP, by name or as it was prepared."""
    if path.is_file() or path.suffix:
        return _from_table(read_table(path, report=report))
    graphs = corpora.load(path if path.is_dir() else str(path)).splits.get(split, [])
    if labelled := [_from_graph(graph) for graph in graphs if "key_points" in graph.meta]:
        return labelled
    remedy = "Give argkp, or a table with the columns text and key_point."
    raise InputError(path, f"its split {split!r} has no matches to key points", remedy)


def score_matcher(labelled: Sequence[Labelled], matcher: Matcher, seed: int = 0) -> dict[str, Any]:
    """Return the scores of matches at each `detail`, and those of ArgKP's shared task.

    For the first, a text is offered every point of its topic. An undecided pair counts for nothing.
    """
    details = range(-MAX_DETAIL, MAX_DETAIL + 1)
    by_detail = {detail: _match_scores(labelled, matcher.at(detail), seed) for detail in details}
    points = {(text.topic, point) for text in labelled for point in text.verdicts}
    return {
        "texts": len(labelled),
        "key_points": len(points),
        "matches": by_detail,
        "ranking": _ranking_scores(labelled, matcher),
    }


def _ranking_scores(labelled: Sequence[Labelled], matcher: Matcher) -> dict[str, float]:
    """Return the shared task's score, where undecided pairs are misses (strict) or hits (relaxed).

    In each topic and stance, the better-scored half of the texts keep their best point. The score
    is their average precision times their precision.
    """
    strict, relaxed = [], []
    for texts, points in _grouped(labelled, "topic", "stance"):
        cosines = matcher.vectors([text.text for text in texts]) @ matcher.vectors(points).T
        columns, nearness = zip(*(rank(row)[0] for row in cosines), strict=True)
        pairs = [(text.text, points[column]) for text, column in zip(texts, columns, strict=True)]
        scores = list(map(match_score, nearness, matcher.agreement(pairs)))
        kept = sorted(range(len(texts)), key=lambda row: -scores[row])[: max(len(texts) // 2, 1)]
        verdicts = [texts[row].verdicts.get(points[columns[row]], False) for row in kept]
        strict.append(_task_score([verdict is True for verdict in verdicts]))
        relaxed.append(_task_score([verdict is not False for verdict in verdicts]))
    return {"strict": fmean(strict), "relaxed": fmean(relaxed)}


def _task_score(hits: list[bool]) -> float:
    return float((numpy.cumsum(hits) / numpy.arange(1, len(hits) + 1) * hits).mean())


def _match_scores(labelled: Sequence[Labelled], matcher: Matcher, seed: int) -> dict[str, Any]:
    tallies = []  # For each text: right, predicted, gold and matched.
    for texts, points in _grouped(labelled, "topic"):
        matches = matcher.match([text.text for text in texts], [[point] for point in points])
        for text in texts:
            match = matches.get(text.text)
            verdict = text.verdicts.get(points[match.point], False) if match else None
            gold = sum(map(bool, text.verdicts.values()))
            tallies.append((verdict is True, verdict is not None, gold, match is not None))
    table = numpy.array(tallies, int)
    random = numpy.random.default_rng(seed)
    draws = (table[random.integers(len(table), size=len(table))] for _ in range(_RESAMPLES))
    right, predicted, gold, matched = table.sum(0).tolist()
    return {
        "matched": matched / len(table),
        "precision": right / max(predicted, 1),
        "recall": right / max(gold, 1),
        "f1": _f1(table),
        "f1_interval": numpy.percentile(list(map(_f1, draws)), [2.5, 97.5]).tolist(),
    }


def _f1(table: numpy.ndarray) -> float:
    right, predicted, gold, _ = table.sum(0).tolist()
    return 2 * right / max(predicted + gold, 1)


def _grouped(labelled: Iterable[Labelled], *keys: str) -> list[tuple[list[Labelled], list[str]]]:
    """Return the texts of each group, with its key points."""
    groups = defaultdict(list)
    for text in labelled:
        groups[tuple(getattr(text, key) for key in keys)].append(text)
    with_points = ((own, sorted({p for t in own for p in t.verdicts})) for own in groups.values())
    return [(texts, points) for texts, points in with_points if points]


def _from_graph(graph: Graph) -> Labelled:
    meta = graph.meta
    verdicts = {point["text"]: point["match"] for point in meta["key_points"]}
    return Labelled(meta["argument"], meta["topic"], meta["stance"], verdicts)


def _from_table(table: Table) -> list[Labelled]:
    """With a `match` column, pairs without a row are undecided. Without it, they are no match."""
    columns = _find_columns(table)
    texts: dict[tuple[str, str, str], Labelled] = {}
    spellings: dict[str, str] = {}
    for row in table.rows():
        if row.error:
            raise row.error
        cells = {role: " ".join(row.cells.get(name, "").split()) for role, name in columns.items()}
        key = cells["text"], cells.get("topic", ""), cells.get("stance", "")
        verdict = cells.get("match", "1").lower()
        if verdict not in _VERDICTS:
            remedy = "Write 1 or 0, or leave it empty where you are undecided."
            raise InputError(table.source.name, f"{verdict!r} is no verdict", remedy, row.line)
        if cells["text"]:
            text = texts.setdefault(key, Labelled(*key))
            if point := cells["key_point"]:
                text.verdicts[spellings.setdefault(normalize_text(point), point)] = _VERDICTS[
                    verdict
                ]
    if not any(any(text.verdicts.values()) for text in texts.values()):
        raise InputError(table.source.name, "no text matches a key point", "Label some matches.")
    if "match" in columns:
        for group, points in _grouped(texts.values(), "topic", "stance"):
            for text in group:
                text.verdicts = dict.fromkeys(points) | text.verdicts
    return list(texts.values())


def _find_columns(table: Table) -> Mapping[str, str]:
    known = {normalize_text(name).replace(" ", "_"): name for name in table.columns}
    columns = {
        role: found[0]
        for role, names in _COLUMNS.items()
        if (found := [known[name] for name in names if name in known])
    }
    for role in ("text", "key_point"):
        if role not in columns:
            remedy = f"Name one so. The columns are {', '.join(map(repr, table.columns))}."
            raise InputError(table.source.name, f"there is no column {role!r}", remedy)
    return columns
