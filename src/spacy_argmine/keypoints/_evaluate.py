"""Scoring the counts of `summarize` against people's codes: a user's table, or ArgKP."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy

from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine.analysis import PipelineChoice, Store
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Notify, Report, Table, read_table
from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.keypoints._files import check_outputs
from spacy_argmine.keypoints._matching import DETAIL_STEP, MAX_DETAIL
from spacy_argmine.keypoints._models import CACHE_NAME, READY_MATCHER
from spacy_argmine.keypoints._summarize import start_counting
from spacy_argmine.keypoints._summary import Document, KeyPoint, Settings
from spacy_argmine.keypoints.codebook import Codebook, read_codebook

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
# A pair's verdict. An unlisted one is a no, and its point may be another stance's.
_UNLISTED, _NO, _UNDECIDED, _YES = range(4)
_RESAMPLES = 1000


@dataclass
class Labelled:
    """A text, and whether it makes some key points: True, False, or None for undecided."""

    text: str
    topic: str = ""
    stance: str = ""
    verdicts: dict[str, bool | None] = field(default_factory=dict)


class _Coded(NamedTuple):
    """The texts of one topic, with a verdict and the model's margin for each text and code."""

    stances: numpy.ndarray
    codes: list[str]
    verdicts: numpy.ndarray
    margins: numpy.ndarray

    def matches(self, detail: int) -> tuple[numpy.ndarray, numpy.ndarray]:
        """Return people's and the model's. An undecided pair counts for nothing."""
        found = (self.margins > DETAIL_STEP * detail) & (self.verdicts != _UNDECIDED)
        return self.verdicts == _YES, found


def is_matcher(name: str) -> bool:
    """Return whether a pipeline's name stands for a matcher."""
    if (config := Path(name, "config.cfg")).is_file():
        return '"argmine_matcher"' in config.read_text("utf-8")
    return name == READY_MATCHER


def evaluate_matches(
    name: str,
    labels: Sequence[Path],
    split: str | None = None,
    output: Path | None = None,
    seed: int = 0,
    report: Report | None = None,
    *,
    key_points: Path | None = None,
    gpu_id: str = "-1",
    notify: Notify = lambda message: None,
) -> dict[str, Any]:
    """Return the scores on each file of labels, as `argmine evaluate` saves them.

    A code that the codebook `key_points` names is counted with its wordings and description.
    """
    if not labels:
        raise ArgmineError("Name a table with the columns text and key_point, or argkp.")
    if output:
        check_outputs([output], [*labels, key_points], [".json"])
    tests = {str(path): read_labels(path, split or "test", report) for path in labels}
    given = read_codebook(key_points, report or Report(), notify).points if key_points else []
    known = {normalize_text(point.text): point for point in given}
    settings = Settings(matcher=None if name == READY_MATCHER else name)
    miner = PipelineChoice(gpu_id=gpu_id)

    def code(texts: list[Labelled], codes: list[str]) -> _Coded:
        points = [known.get(normalize_text(c)) or KeyPoint(c, id=c) for c in codes]
        documents = [Document(str(row), text.text) for row, text in enumerate(texts)]
        codebook = Codebook(points, [])
        counter = start_counting(documents, codebook, settings, store, miner, None, notify)
        margins = numpy.full((len(texts), len(points)), -numpy.inf)
        for column, point in enumerate(points if counter.texts else ()):
            evidence = counter.evidence(point)
            margins[list(map(int, evidence.ids)), column] = evidence.scores
        said = {False: _NO, None: _UNDECIDED, True: _YES}
        rows = [
            [said[t.verdicts[c]] if c in t.verdicts else _UNLISTED for c in codes] for t in texts
        ]
        return _Coded(numpy.array([t.stance for t in texts]), codes, numpy.array(rows), margins)

    with closing(Store(output and output.with_name(CACHE_NAME))) as store:
        coded = {test: list(starmap(code, _grouped(own, "topic"))) for test, own in tests.items()}
    result = {"version": 1, "tests": {test: {name: _scores(coded[test], seed)} for test in coded}}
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


def _scores(topics: Sequence[_Coded], seed: int) -> dict[str, Any]:
    """A text is offered every point of its topic."""
    details = range(-MAX_DETAIL, MAX_DETAIL + 1)
    counts: list[dict[str, Any]] = [
        {"text": code, "coded": gold, "counted": found, "both": both}
        for topic in topics
        for code, (both, found, gold) in zip(topic.codes, _tally(topic, 0, 0).tolist(), strict=True)
    ]
    return {
        "texts": sum(len(topic.margins) for topic in topics),
        "key_points": len(counts),
        "matches": {detail: _match_scores(topics, detail, seed) for detail in details},
        "counts": sorted(counts, key=lambda point: -point["coded"]),
        "ranking": _ranking_scores(topics),
    }


def _tally(topic: _Coded, detail: int, axis: int) -> numpy.ndarray:
    """Return the right, the found and the true matches of each code (0) or text (1)."""
    gold, found = topic.matches(detail)
    return numpy.stack([gold & found, found, gold], -1).sum(axis)


def _ranking_scores(topics: Sequence[_Coded]) -> dict[str, float]:
    """Return the shared task's score, where undecided pairs are misses (strict) or hits (relaxed).

    In each topic and stance, the half of the texts whose best point stands out most keep it. The
    score is their average precision times their precision.
    """
    strict, relaxed = list[float](), list[float]()
    for topic in topics:
        for stance in set(topic.stances):
            rows = topic.stances == stance
            if not (listed := (topic.verdicts[rows] != _UNLISTED).any(0)).any():
                continue
            margins, verdicts = topic.margins[rows][:, listed], topic.verdicts[rows][:, listed]
            best = numpy.sort(margins.clip(-20), axis=1)[:, -2:]
            sureness = best[:, -1] - best[:, 0] / 2
            kept = numpy.argsort(-sureness, kind="stable")[: max(len(best) // 2, 1)]
            own = verdicts[kept, margins[kept].argmax(1)]
            for scores, hits in ((strict, own == _YES), (relaxed, own >= _UNDECIDED)):
                scores.append((hits.cumsum() / numpy.arange(1, len(hits) + 1) * hits).mean())
    return {"strict": fmean(strict), "relaxed": fmean(relaxed)}


def _match_scores(topics: Sequence[_Coded], detail: int, seed: int) -> dict[str, Any]:
    texts, codes = (numpy.vstack([_tally(t, detail, axis) for t in topics]) for axis in (1, 0))
    random = numpy.random.default_rng(seed)
    draws = (texts[random.integers(len(texts), size=len(texts))] for _ in range(_RESAMPLES))
    right, found, gold = texts.sum(0).tolist()
    return {
        "matched": fmean(
            m > DETAIL_STEP * detail for t in topics for m in t.margins.max(1).tolist()
        ),
        "precision": right / max(found, 1),
        "recall": right / max(gold, 1),
        "f1": _f1(texts),
        "f1_interval": numpy.percentile(list(map(_f1, draws)), [2.5, 97.5]).tolist(),
        "count_error": int(abs(codes[:, 1] - codes[:, 2]).sum()) / max(gold, 1),
    }


def _f1(table: numpy.ndarray) -> float:
    right, found, gold = table.sum(0).tolist()
    return 2 * right / max(found + gold, 1)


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
                point = spellings.setdefault(normalize_text(point), point)
                text.verdicts[point] = _VERDICTS[verdict]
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
