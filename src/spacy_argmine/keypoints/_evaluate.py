"""Scoring the counts of `summarize` against people's codes: a user's table, or ArgKP."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from typing import Any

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
_RESAMPLES = 1000


@dataclass
class Labelled:
    """A text, and whether it makes some key points: True, False, or None for undecided."""

    text: str
    topic: str = ""
    stance: str = ""
    verdicts: dict[str, bool | None] = field(default_factory=dict)


@dataclass
class _Coded:
    """The texts of one topic, with the model's margin for each of its codes."""

    texts: list[Labelled]
    codes: list[str]
    margins: numpy.ndarray

    def having(self, verdict: bool | None) -> numpy.ndarray:
        return numpy.array(
            [[t.verdicts.get(c, False) is verdict for c in self.codes] for t in self.texts]
        )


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
    miner, scores = PipelineChoice(gpu_id=gpu_id), {}
    with closing(Store(output and output.with_name(CACHE_NAME))) as store:
        for test, labelled in tests.items():
            coded = []
            for texts, codes in _grouped(labelled, "topic"):
                points = [known.get(normalize_text(c)) or KeyPoint(c, id=c) for c in codes]
                documents = [Document(str(row), text.text) for row, text in enumerate(texts)]
                counter = start_counting(
                    documents, Codebook(points, []), settings, store, miner, None, notify
                )
                margins = numpy.full((len(texts), len(points)), -numpy.inf)
                for column, point in enumerate(points if counter.texts else ()):
                    evidence = counter.evidence(point)
                    margins[list(map(int, evidence.ids)), column] = evidence.scores
                coded.append(_Coded(texts, codes, margins))
            scores[test] = {name: _scores(coded, seed)}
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


def _scores(topics: Sequence[_Coded], seed: int) -> dict[str, Any]:
    """A text is offered every point of its topic. An undecided pair counts for nothing."""
    details = range(-MAX_DETAIL, MAX_DETAIL + 1)
    counts = [
        {
            "text": code,
            "coded": int(gold.sum()),
            "counted": int(found.sum()),
            "both": int((gold & found).sum()),
        }
        for topic in topics
        for code, gold, found in zip(
            topic.codes, topic.having(True).T, _matches(topic, 0).T, strict=True
        )
    ]
    return {
        "texts": sum(len(topic.texts) for topic in topics),
        "key_points": len(counts),
        "matches": {detail: _match_scores(topics, detail, seed) for detail in details},
        "counts": sorted(counts, key=itemgetter("coded"), reverse=True),
        "ranking": _ranking_scores(topics),
    }


def _matches(topic: _Coded, detail: int) -> numpy.ndarray:
    return (topic.margins > DETAIL_STEP * detail) & ~topic.having(None)


def _ranking_scores(topics: Sequence[_Coded]) -> dict[str, float]:
    """Return the shared task's score, where undecided pairs are misses (strict) or hits (relaxed).

    In each topic and stance, the half of the texts whose best point stands out most keep it. The
    score is their average precision times their precision.
    """
    strict, relaxed = [], []
    for topic in topics:
        for texts, codes in _grouped(topic.texts, "stance"):
            rows = [text.stance == texts[0].stance for text in topic.texts]
            margins = topic.margins[rows][:, list(map(topic.codes.index, codes))]
            best = numpy.sort(margins.clip(-20), axis=1)[:, -2:]
            sureness = best[:, -1] - best[:, 0] / 2
            kept = numpy.argsort(-sureness, kind="stable")[: max(len(texts) // 2, 1)]
            verdicts = [texts[r].verdicts.get(codes[margins[r].argmax()], False) for r in kept]
            strict.append(_task_score([verdict is True for verdict in verdicts]))
            relaxed.append(_task_score([verdict is not False for verdict in verdicts]))
    return {"strict": fmean(strict), "relaxed": fmean(relaxed)}


def _task_score(hits: list[bool]) -> float:
    return float((numpy.cumsum(hits) / numpy.arange(1, len(hits) + 1) * hits).mean())


def _match_scores(topics: Sequence[_Coded], detail: int, seed: int) -> dict[str, Any]:
    tallies: list[Any] = []  # For each text: right, predicted, gold and matched.
    miscounted = 0
    for topic in topics:
        gold, found = topic.having(True), _matches(topic, detail)
        matched = topic.margins.max(1) > DETAIL_STEP * detail
        tallies += zip((gold & found).sum(1), found.sum(1), gold.sum(1), matched, strict=True)
        miscounted += int(abs(gold.sum(0) - found.sum(0)).sum())
    table = numpy.array(tallies, "int64")
    random = numpy.random.default_rng(seed)
    draws = (table[random.integers(len(table), size=len(table))] for _ in range(_RESAMPLES))
    right, predicted, total, matched = table.sum(0).tolist()
    return {
        "matched": matched / len(table),
        "precision": right / max(predicted, 1),
        "recall": right / max(total, 1),
        "f1": _f1(table),
        "f1_interval": numpy.percentile(list(map(_f1, draws)), [2.5, 97.5]).tolist(),
        "count_error": miscounted / max(total, 1),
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
