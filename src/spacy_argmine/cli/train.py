"""`argmine train`: annotations to a calibrated pipeline."""

import json
import sys
from pathlib import Path
from typing import Annotated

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
        str | None,
        typer.Option(
            metavar="PIPELINE",
            help="Go on from fast, accurate or your own pipeline. With up to 100 "
            "documents it stays close to it, and learns from them all.",
        ),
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
    """Split, train, calibrate and score a pipeline, with the labels that the data has.

    After an interruption, repeat the command to go on from the last checkpoint.
    """
    import spacy_argmine
    from spacy_argmine.cli._scores import print_scores, print_verdict
    from spacy_argmine.formats import Report

    report = Report()

    def notify(line: str) -> None:
        say(line)
        # What reading left out is shown before the long wait, and once.
        print_report(report)
        report.notes.clear()
        report.files.clear()

    scores = spacy_argmine.train(
        corpora,
        output,
        config=config,
        start_from=start_from,
        backbone=None if backbone == "auto" else backbone,
        lang=lang,
        settings=parse_settings(settings or [], "KEY=VALUE"),
        folds=folds,
        test=test,
        seed=seed,
        split_seed=split_seed,
        gpu_id=gpu_id,
        cache=cache,
        labels=label_mapping(labels),
        claim_labels=claim_labels,
        format=format,
        skip_broken=skip_broken,
        options=reader_options(layer, annotator, options),
        report=report,
        notify=notify,
        log=sys.stderr,
    ).scores
    if as_json:
        typer.echo(json.dumps(scores, indent=2))
    elif start_from:
        for name, after in scores.items():
            print_scores({name: {"before": after["before"], "after": after}})
            print_verdict(after, start_from)
    else:
        print_scores({name: {output.name: each} for name, each in scores.items()})
    tests = (each for name, each in scores.items() if name.endswith("/test"))
    if any(each["documents"] < _FEW_TEST_DOCUMENTS for each in tests):
        say("So few test documents give unsteady scores. --folds 5 tests every document.")
    say(f"Saved {output}. Try it with: argmine analyze {output} YOUR_TEXT_OR_FILES")
