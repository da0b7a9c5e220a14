"""`argmine evaluate`: every score of one or several pipelines."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine.cli import _options
from spacy_argmine.cli._options import keywords
from spacy_argmine.cli._printing import print_json, reporting, say
from spacy_argmine.errors import ArgmineError


def evaluate(
    context: typer.Context,
    pipeline: Annotated[
        str,
        typer.Argument(
            metavar="PIPELINE",
            help="fast, accurate, a folder or a package. Join several with commas to compare them. "
            "Or matcher, to score the counts of summarize on a table of texts that you coded.",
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
    key_points: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For matcher: a codebook that describes the codes."),
    ] = None,
    as_json: _options.Json = False,
    gpu_id: _options.GpuId = "auto",
    seed: Annotated[int, typer.Option(min=0, help="The seed of the bootstrap.")] = 0,
    format: _options.From = None,
    skip_broken: _options.SkipBroken = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    code: _options.Code = None,
    recall_bias: _options.RecallBias = None,
    reliability: Annotated[
        bool,
        typer.Option("--reliability", help="Also print how often each band of scores is right."),
    ] = False,
) -> None:
    """Score pipelines on gold annotations, with intervals and baselines."""
    from spacy_argmine import keypoints, training
    from spacy_argmine.cli._match_scores import print_match_scores
    from spacy_argmine.cli._scores import print_scores

    is_matcher, given = keypoints.is_matcher(pipeline), corpora or ()
    if key_points and not is_matcher:
        raise ArgmineError("--key-points is for `argmine evaluate matcher`. Leave it out.")
    with reporting() as report:
        if is_matcher:
            result = keypoints.evaluate_matches(
                pipeline,
                given,
                split,
                output,
                seed,
                report,
                key_points=key_points,
                gpu_id=gpu_id,
                notify=say,
            )
        else:
            names = training.split_commas([pipeline])
            settings = keywords(context, "pipeline", "code", "as_json", "reliability")
            result = training.evaluate(names, **settings, report=report, notify=say)
    if as_json:
        print_json(result)
    elif is_matcher:
        print_match_scores(result["tests"])
    else:
        print_scores(result["tests"], reliability=reliability)
