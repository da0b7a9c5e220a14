"""The tests that the corpus arguments of `evaluate` stand for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from spacy_argmine.corpora import CATALOGUE, load, read_manifest, read_prepared
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph
from spacy_argmine.scoring.report import Prediction, predict


class Suite(NamedTuple):
    """Named tests, which may share documents, and the documents that their baselines learn from."""

    name: str
    tests: dict[str, list[Graph]]
    train: list[Graph]


def read_suites(
    paths: Iterable[Path],
    split: str | None,
    read: Callable[[Path], Iterable[Graph]],
    report: Report,
) -> list[Suite]:
    """Return a suite for each catalogue name, prepared folder or split. The rest go to `read`."""
    suites: list[Suite] = []
    for path in dict.fromkeys(paths):
        folder = path.parent if path.suffix == ".spacy" else path
        manifest = read_manifest(folder)
        if manifest and (path == folder or path.stem in manifest["splits"]):
            corpus = read_prepared(folder, manifest)
        elif str(path) in CATALOGUE and not path.exists():
            corpus = load(str(path), report=report)
        else:
            suites.append(_whole(path, split, read(path), report))
            continue
        splits, wanted = corpus.splits, (split or "test") if path == folder else path.stem
        if not splits.get(wanted):
            remedy = f"Give --split one of {', '.join(s for s in splits if splits[s])}."
            raise InputError(folder, f"it has no documents in a split {wanted!r}", remedy)
        further = [s for s in splits if path == folder and s.startswith(f"{wanted}-")]
        taken = any(f"{corpus.name}/{wanted}" in other.tests for other in suites)
        place = f" in {folder}" if taken else ""
        tests = {f"{corpus.name}/{s}{place}": splits[s] for s in (wanted, *further)}
        suites.append(Suite(corpus.name, tests, splits.get("train", [])))
    return suites


def _whole(path: Path, split: str | None, graphs: Iterable[Graph], report: Report) -> Suite:
    annotated = []
    for graph in graphs:
        if graph.layers:
            annotated.append(graph)
        else:
            report.add("dropped", "document without annotation", path, detail=graph.id or "")
    if not annotated:
        raise InputError(path, "no document has annotations", "Give annotated files.")
    if split:
        remedy = "Omit --split to score all of it, or run `argmine prepare` on it."
        raise InputError(path, "only a prepared folder has splits", remedy)
    return Suite(str(path), {str(path): annotated}, [])


def predict_suites(
    nlp: Language, name: str, suites: Iterable[Suite]
) -> Iterator[tuple[str, list[Prediction]]]:
    """Yield each test's predictions. A document in several tests of a suite is predicted once."""
    for suite in suites:
        distinct = {_content(graph): graph for test in suite.tests.values() for graph in test}
        title = "".join(filter(str.isprintable, f"{name} on {suite.name}"))
        predictions = predict(nlp, distinct.values(), train=suite.train, title=title)
        by_content = dict(zip(distinct, predictions, strict=True))
        for test, graphs in suite.tests.items():
            yield test, [by_content[_content(graph)] for graph in graphs]


def _content(graph: Graph) -> str:
    return repr(replace(graph, id=None, group=None, meta={}))
