"""`argmine train`: annotations to a calibrated pipeline."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine.cli._labels import ClaimLabels, Labels, label_mapping
from spacy_argmine.cli._options import Code, GpuId, Json, parse_settings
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
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.corpora import Corpus

_FEW_TEST_DOCUMENTS = 20


def train(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...",
            help="Your annotations, a prepared folder or a catalogue name. `auto` takes those of "
            "the config's corpora that are prepared.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The pipeline's folder.")],
    config: Annotated[
        str | None,
        typer.Option(
            help="A config file, or argmine, argmine-gpu, multilingual or relation-SAMPLER. "
            "By default it follows from the language and the hardware."
        ),
    ] = None,
    start_from: Annotated[
        str | None, typer.Option(metavar="PIPELINE", help="Go on from this pipeline's weights.")
    ] = None,
    backbone: Annotated[
        str, typer.Option(help="An encoder's hub name or folder. `auto` is the config's.")
    ] = "auto",
    lang: Annotated[str | None, typer.Option(help="The texts' language, such as de.")] = None,
    folds: Annotated[
        int | None, typer.Option(min=2, help="Cross-validate by document, in this many folds.")
    ] = None,
    test: Annotated[bool, typer.Option(help="Score the pipeline on the test split.")] = True,
    seed: Annotated[int | None, typer.Option(min=0, help="Seeds weights and batches.")] = None,
    split_seed: Annotated[int, typer.Option(help="Decides the splits that a corpus lacks.")] = 0,
    gpu_id: GpuId = "auto",
    cache: Annotated[
        Path | None, typer.Option(help="Keep a frozen encoder's output here for later runs.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change the config: vars.epochs=20."),
    ] = None,
    labels: Labels = None,
    claim_labels: ClaimLabels = None,
    format: From = None,
    skip_broken: SkipBroken = False,
    layer: Layer = None,
    annotator: Annotator = None,
    options: ReaderOptions = None,
    code: Code = None,
    as_json: Json = False,
) -> None:
    """Split, train, calibrate and score a pipeline, with the labels that the data has."""
    from confection import ConfigValidationError

    from spacy_argmine.cli._scores import print_scores
    from spacy_argmine.training import Run, _config, _sources, activate_gpu, check_replaceable

    if start_from and (config or backbone != "auto"):
        raise ArgmineError("--start-from brings its own config. Leave out --config and --backbone.")
    check_replaceable(output)
    gpu = activate_gpu(gpu_id, say)
    source = _config.pipeline_config(start_from) if start_from else config
    sources = _sources.expand(corpora, _config.read_config(source or "argmine", {}), say)
    reading = {"format": format, "skip_broken": skip_broken, "seed": split_seed}
    reading |= reader_options(layer, annotator, options)
    renaming = {"labels": label_mapping(labels), "claim_labels": claim_labels}
    loaded = [_load(name, reading, renaming, alone=len(sources) == 1) for name in sources]

    lang = lang or _config.common_language(loaded)
    given = {"nlp.lang": lang, "system.seed": seed, "vars.backbone": backbone}
    overrides = {key: value for key, value in given.items() if value not in (None, "auto")}
    source = source or _config.default_config(lang or "en", on_gpu=gpu >= 0)
    chosen = _config.read_config(source, overrides | _overrides(settings or []))
    _sources.record_paths(chosen, loaded, as_prepared=not (labels or claim_labels or split_seed))
    say(f"Config: {source}, on {'the CPU' if gpu < 0 else f'GPU {gpu}'}")

    run = Run(chosen, output, say, start_from, cache, gpu)
    try:
        if folds:
            scores = run.cross_validate(loaded, folds, split_seed)
        else:
            scores = run.train(loaded, test=test)
    except ConfigValidationError as error:
        raise ArgmineError(f"{source}: {error}") from error
    if as_json:
        typer.echo(json.dumps(scores, indent=2))
    elif scores:
        print_scores({name: {output.name: report} for name, report in scores.items()})
    if not folds and any(r["documents"] < _FEW_TEST_DOCUMENTS for r in scores.values()):
        say("So few test documents give unsteady scores. --folds 5 tests every document.")
    say(f"Saved {output}. Try it with: argmine analyze {output} YOUR_TEXT_OR_FILES")


def _load(source: str, reading: dict[str, Any], renaming: dict[str, Any], alone: bool) -> "Corpus":
    from spacy_argmine.corpora import CATALOGUE, load
    from spacy_argmine.formats import Report

    # Beside a user's own corpus, a public one keeps its labels.
    renames = alone or Path(source).name not in CATALOGUE
    report = Report()
    corpus = load(source, report=report, **reading, **(renaming if renames else {}))
    sizes = ", ".join(f"{split} {len(graphs):,}" for split, graphs in corpus.splits.items())
    say(f"{corpus.name} ({sizes}). Licence: {corpus.licence}")
    print_report(report)
    return corpus


def _overrides(settings: list[str]) -> dict[str, Any]:
    overrides = parse_settings(settings, "KEY=VALUE")
    # A number of steps that the user gave is not worked out again from the epochs.
    return {"vars.epochs": None, **overrides} if "training.max_steps" in overrides else overrides
