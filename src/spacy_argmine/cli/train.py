"""`argmine train`: annotations to a calibrated pipeline."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_argmine.cli import _options
from spacy_argmine.cli._options import keywords, label_mapping, parse_settings
from spacy_argmine.cli._printing import print_json, print_report, say

_FEW_TEST_DOCUMENTS = 20


def train(
    context: typer.Context,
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
            help="A config file, or argmine, argmine-gpu, multilingual or relation-sss. "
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
    sampler: Annotated[
        str | None,
        typer.Option(
            help="A pair model's unrelated pairs: ub, lcs, scs, sss or a registered name."
        ),
    ] = None,
    lang: Annotated[str | None, typer.Option(help="The texts' language, such as de.")] = None,
    folds: Annotated[
        int | None, typer.Option(min=2, help="Cross-validate by document, in this many folds.")
    ] = None,
    test: Annotated[bool, typer.Option(help="Score the pipeline on the test split.")] = True,
    seed: Annotated[int | None, typer.Option(min=0, help="Seeds weights and batches.")] = None,
    split_seed: Annotated[int, typer.Option(help="Decides the splits that a corpus lacks.")] = 0,
    gpu_id: _options.GpuId = "auto",
    cache: Annotated[
        Path | None, typer.Option(help="Keep a frozen encoder's output here for later runs.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change the config: vars.epochs=20."),
    ] = None,
    labels: _options.Labels = None,
    claim_labels: _options.ClaimLabels = None,
    format: _options.From = None,
    skip_broken: _options.SkipBroken = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    code: _options.Code = None,
    as_json: _options.Json = False,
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

    given: dict[str, Any] = keywords(context, "code", "as_json") | {
        "backbone": None if backbone == "auto" else backbone,
        "settings": parse_settings(settings, "KEY=VALUE"),
        "labels": label_mapping(labels),
    }
    scores = spacy_argmine.train(**given, report=report, notify=notify, log=sys.stderr).scores
    if as_json:
        print_json(scores)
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
