"""`spacy_argmine.evaluate`: every score of one or several pipelines."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_argmine import formats, ready
from spacy_argmine._atomic import atomic_path, check_writable
from spacy_argmine.corpora import PREPARED, read_manifest
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.models import activate_gpu
from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.ready import read_meta
from spacy_argmine.scoring.report import Prediction, compare, score
from spacy_argmine.training._card import caveat, credited
from spacy_argmine.training._seen import count_seen
from spacy_argmine.training._suites import Suite, predict_suites, read_suites

Name = str | PathLike[str]

_OUTPUT_VERSION = 1


def evaluate(
    pipelines: Name | Language | Iterable[Name | Language],
    corpora: Name | Iterable[Name] = (),
    *,
    split: str | None = None,
    corpus_dir: Name = PREPARED,
    output: Name | None = None,
    recall_bias: float | None = None,
    seed: int = 0,
    gpu_id: int | str = "auto",
    format: str | None = None,
    skip_broken: bool = False,
    options: Mapping[str, Any] | None = None,
    report: formats.Report | None = None,
    notify: Callable[[str], None] | None = None,
) -> dict[str, Any]:
    """Score pipelines on gold annotations, with intervals and baselines: `argmine evaluate`.

    Args:
        pipelines: `fast`, `accurate`, a folder, a package's name or a loaded pipeline; or
            several, of which each later one is compared with the first.
        corpora: Prepared folders, catalogue names or annotation files. By default, the prepared
            corpora that the pipelines were trained on.
        split: The split to score, of a corpus that has splits. By default, `test`.
        corpus_dir: Where the pipelines' own corpora were prepared.
        output: A .json file to save the result in.
        recall_bias: Above 0 finds more, and below 0 makes fewer mistakes. A loaded pipeline
            keeps it afterwards.
        seed: Seeds the bootstrap.
        gpu_id: `auto`, a GPU's number, or -1 for the CPU. A loaded pipeline stays where it is.
        format: The annotations' format, if the files do not show it.
        skip_broken: Skip broken files, instead of stopping at the first.
        options: Options for the readers, such as `layer`.
        report: Collects what reading repaired or left out.
        notify: Is called with each message.

    Returns:
        Plain data: `{"version": 1, "tests": {TEST: {PIPELINE: REPORT}}, "caveats": {TEST: TEXT}}`.
        The headline is `REPORT["scores"]["pairs"]["macro_f1"]`.

    Raises:
        ArgmineError: A pipeline does not load, or a corpus cannot be read.
    """
    notify, report = notify or (lambda _: None), report or formats.Report()
    named = _named([pipelines] if isinstance(pipelines, str | PathLike | Language) else pipelines)
    metas = [p.meta if isinstance(p, Language) else read_meta(p) for p in named.values()]
    paths = list(map(Path, [corpora] if isinstance(corpora, str | PathLike) else corpora))
    paths = paths or _own_corpora(metas, Path(corpus_dir), notify)
    if output:
        _check_output(Path(output), paths)
    if any(isinstance(pipeline, str) for pipeline in named.values()):
        activate_gpu(gpu_id, notify)
    reading = {"format": format, "skip_broken": skip_broken, **(options or {})}
    suites = read_suites(paths, split, partial(formats.read, report=report, **reading), report)
    tests = _score_all(named, suites, seed, recall_bias)
    caveats = {test: warning for test in tests if (warning := caveat(test))}
    result = {"version": _OUTPUT_VERSION, "tests": tests, "caveats": caveats}
    if output:
        with atomic_path(Path(output)) as draft:
            draft.write_bytes(f"{json.dumps(result, indent=2)}\n".encode())
    return result


def _named(pipelines: Iterable[Name | Language]) -> dict[str, str | Language]:
    """Return what to score, by the name to show: the folder's own, where that tells them apart."""
    given = list(dict.fromkeys(p if isinstance(p, Language) else str(p) for p in pipelines))
    if not given:
        raise ArgmineError("No pipeline was named. Give fast, or a folder that `train` wrote.")
    short = [Path(p).absolute().name if isinstance(p, str) else p.meta["name"] for p in given]
    full = [p if isinstance(p, str) else f"pipeline {i}" for i, p in enumerate(given, start=1)]
    return dict(zip(short if len(set(short)) == len(short) else full, given, strict=True))


def _own_corpora(
    metas: Iterable[Mapping[str, Any]], corpus_dir: Path, notify: Callable[[str], None]
) -> list[Path]:
    folders = dict.fromkeys(corpus_dir / c["name"] for meta in metas for c in credited(meta))
    for folder in folders:
        if not folder.is_dir():
            notify(f"Not scored: {folder} is not prepared.")
    if found := [folder for folder in folders if folder.is_dir() and _has_test(folder)]:
        return found
    problem = "it holds no corpus that the pipeline was trained on"
    raise InputError(
        corpus_dir, problem, "Name a CORPUS, run `argmine prepare`, or give --corpus-dir."
    )


def _has_test(folder: Path) -> bool:
    manifest = read_manifest(folder)
    return not manifest or bool(manifest["splits"].get("test"))


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir() or output.suffix.lower() != ".json":
        raise InputError(output, "the scores are saved as JSON", "Give -o a .json file.")
    if output.exists() and any(output.resolve().is_relative_to(p.resolve()) for p in inputs):
        raise InputError(output, "this file is part of the input", "Give -o another name.")
    check_writable(output)


def _score_all(
    pipelines: Mapping[str, str | Language],
    suites: Sequence[Suite],
    seed: int,
    recall_bias: float | None,
) -> dict[str, dict[str, dict[str, Any]]]:
    """Return the report of each test and pipeline. Later pipelines are compared with the first."""
    reports: dict[str, dict[str, dict[str, Any]]] = {}
    first: dict[str, tuple[str, list[Prediction]]] = {}
    for name, pipeline in pipelines.items():
        nlp = ready.load_saved(pipeline) if isinstance(pipeline, str) else pipeline
        if recall_bias is not None:
            set_recall_bias(nlp, recall_bias)
        biases = {n: bias for n, pipe in nlp.pipeline if (bias := getattr(pipe, "recall_bias", 0))}
        for test, predictions in predict_suites(nlp, name, suites):
            report = reports.setdefault(test, {})[name] = score(predictions, seed=seed)
            report["seen"] = count_seen(nlp.meta, (p.gold for p in predictions))
            report["recall_bias"] = biases
            other, reference = first.setdefault(test, (name, predictions))
            if other != name and (difference := compare(predictions, reference, seed=seed)):
                report["difference"] = {"from": other, **difference}
    return reports
