"""`argmine evaluate`: every score of one or several pipelines."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine._atomic import atomic_path
from spacy_argmine.cli._options import Code, GpuId, Json, RecallBias
from spacy_argmine.cli._reading import (
    Annotator,
    From,
    Layer,
    ReaderOptions,
    SkipBroken,
    print_report,
    reader_options,
    say,
)
from spacy_argmine.errors import ArgmineError, InputError

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_argmine.analysis import Pipeline
    from spacy_argmine.cli._suites import Suite
    from spacy_argmine.graph import Graph
    from spacy_argmine.scoring.report import Prediction

_OUTPUT_VERSION = 1


def evaluate(
    pipeline: Annotated[
        str,
        typer.Argument(
            metavar="PIPELINE",
            help="A pipeline's folder or package name. Join several with commas to compare them.",
        ),
    ],
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[CORPUS]...",
            help="Prepared folders, or annotation files. Default: the pipeline's own corpora.",
        ),
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(help="The split of a prepared folder to score.", show_default="test"),
    ] = None,
    corpus_dir: Annotated[
        Path, typer.Option(help="Where the pipeline's own corpora were prepared.")
    ] = Path("corpus"),
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also save the scores in this .json file.")
    ] = None,
    as_json: Json = False,
    gpu_id: GpuId = "auto",
    seed: Annotated[int, typer.Option(min=0, help="The seed of the bootstrap.")] = 0,
    format: From = None,
    skip_broken: SkipBroken = False,
    layer: Layer = None,
    annotator: Annotator = None,
    options: ReaderOptions = None,
    code: Code = None,
    recall_bias: RecallBias = None,
    reliability: Annotated[
        bool,
        typer.Option("--reliability", help="Also print how often each band of scores is right."),
    ] = False,
) -> None:
    """Score pipelines on gold annotations, with intervals and baselines."""
    from spacy_argmine import formats
    from spacy_argmine.cli._scores import caveat, print_scores
    from spacy_argmine.cli._suites import read_suites
    from spacy_argmine.training import activate_gpu

    pipelines = _find_pipelines(pipeline)
    paths = corpora or _own_corpora(pipelines, corpus_dir)
    if output:
        _check_output(output, paths)
    activate_gpu(gpu_id, say)
    report, extra = formats.Report(), reader_options(layer, annotator, options)

    def read(path: Path) -> Iterator["Graph"]:
        for graph in formats.read(
            path, format=format, report=report, skip_broken=skip_broken, **extra
        ):
            if graph.layers:
                yield graph
            else:
                report.add("dropped", "document without annotation", path, detail=graph.id or "")

    suites = read_suites(paths, split, read)
    print_report(report)
    tests = _score_all(pipelines, suites, seed, recall_bias)
    caveats = {test: warning for test in tests if (warning := caveat(test))}
    data = json.dumps({"version": _OUTPUT_VERSION, "tests": tests, "caveats": caveats}, indent=2)
    if as_json:
        typer.echo(data)
    else:
        print_scores(tests, reliability=reliability)
    if output:
        with atomic_path(output) as draft:
            draft.write_bytes(f"{data}\n".encode())


def _find_pipelines(argument: str) -> dict[str, "Pipeline"]:
    """What to load, by the name to show: the folder's own, where that tells them apart."""
    from spacy_argmine.analysis import Pipeline

    parts = [argument] if Path(argument).is_dir() else argument.split(",")
    sources = list(dict.fromkeys(filter(None, map(str.strip, parts))))
    if not sources:
        raise ArgmineError("No pipeline was named. Give a folder such as training/argmine.")
    names = [Path(source).absolute().name for source in sources]
    shown = names if len(set(names)) == len(names) else sources
    return dict(zip(shown, map(Pipeline.find, sources), strict=True))


def _own_corpora(pipelines: dict[str, "Pipeline"], corpus_dir: Path) -> list[Path]:
    from spacy.util import get_model_meta

    names = []
    for pipeline in pipelines.values():
        try:
            meta = get_model_meta(pipeline.folder)
        except ValueError as error:
            raise InputError(pipeline.name, "its meta.json is damaged", "Copy it again.") from error
        names += [corpus["name"] for corpus in meta.get("argmine", {}).get("corpora", ())]
    folders = [corpus_dir / name for name in dict.fromkeys(names)]
    for folder in folders:
        if not folder.is_dir():
            say(f"Not scored: {folder} is not prepared.")
    if found := list(filter(Path.is_dir, folders)):
        return found
    raise InputError(
        corpus_dir,
        "it holds no corpus that the pipeline was trained on",
        "Name a CORPUS, or run `argmine prepare`, or give --corpus-dir.",
    )


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir() or output.suffix.lower() != ".json":
        raise InputError(output, "the scores are saved as JSON", "Give -o a .json file.")
    if output.exists() and any(output.resolve().is_relative_to(p.resolve()) for p in inputs):
        raise InputError(output, "this file is part of the input", "Give -o another name.")


def _score_all(
    pipelines: dict[str, "Pipeline"], suites: list["Suite"], seed: int, recall_bias: float | None
) -> dict[str, dict[str, dict[str, Any]]]:
    """The report of each test and pipeline. Later pipelines are compared with the first."""
    from spacy_argmine.cli._suites import predict_suites
    from spacy_argmine.pipeline.recall import set_recall_bias
    from spacy_argmine.scoring.report import compare, score
    from spacy_argmine.training import count_seen

    reports: dict[str, dict[str, dict[str, Any]]] = {}
    first: dict[str, tuple[str, list[Prediction]]] = {}
    for name, pipeline in pipelines.items():
        nlp = _load(pipeline)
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


def _load(pipeline: "Pipeline") -> "Language":
    import spacy

    try:
        return spacy.load(pipeline.name if pipeline.is_package else pipeline.folder)
    except Exception as error:  # Each component's loader fails in a way of its own.
        problem = str(error).strip().partition("\n")[0]
        remedy = "Check that it is whole; --code adds components of your own."
        raise InputError(pipeline.name, f"it does not load ({problem})", remedy) from error
