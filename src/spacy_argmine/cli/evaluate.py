"""`argmine evaluate`: every score of one or several pipelines."""

import json
from pathlib import Path
from typing import Annotated

import typer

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


def evaluate(
    pipeline: Annotated[
        str,
        typer.Argument(
            metavar="PIPELINE",
            help="fast, accurate, a folder or a package. Join several with commas to compare them. "
            "Or matcher, to score the matches of summarize on a table of texts and key points.",
        ),
    ],
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[CORPUS]...",
            help="Prepared folders, catalogue names or annotation files. By default, the "
            "pipeline's own corpora.",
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
    from spacy_argmine import keypoints, training
    from spacy_argmine.cli._match_scores import print_match_scores
    from spacy_argmine.cli._scores import print_scores
    from spacy_argmine.formats import Report

    report = Report()
    if keypoints.is_matcher(pipeline):
        result = keypoints.evaluate_matches(pipeline, corpora or (), split, output, seed, report)
        print_report(report)
        if as_json:
            typer.echo(json.dumps(result, indent=2))
        else:
            print_match_scores(result["tests"])
        return
    result = training.evaluate(
        training.split_commas([pipeline]),
        corpora or (),
        split=split,
        corpus_dir=corpus_dir,
        output=output,
        recall_bias=recall_bias,
        seed=seed,
        gpu_id=gpu_id,
        format=format,
        skip_broken=skip_broken,
        options=reader_options(layer, annotator, options),
        report=report,
        notify=say,
    )
    print_report(report)
    if as_json:
        typer.echo(json.dumps(result, indent=2))
    else:
        print_scores(result["tests"], reliability=reliability)
