"""`argmine serve`: a pipeline as an HTTP service."""

from typing import Annotated

import typer

from spacy_argmine.cli import _options
from spacy_argmine.cli._options import option
from spacy_argmine.cli._printing import echo

_RelatePipeline = Annotated[
    str | None,
    typer.Option(
        metavar="PIPELINE",
        help="A pair model of your own, for /relate.",
        show_default="the ready one",
    ),
]
_MaxQueue = Annotated[
    int, option("Server", "--max-queue", "Requests held at once. Further ones get a 503.", min=1)
]
_MaxCharacters = Annotated[
    int, option("Server", "--max-characters", "The most text in a request.", min=1, max=1_000_000)
]


def serve(
    pipeline: _options.Pipeline = None,
    relate_pipeline: _RelatePipeline = None,
    recall_bias: _options.RecallBias = None,
    gpu_id: _options.GpuId = "-1",
    host: _options.Host = "127.0.0.1",
    port: _options.Port = 8000,
    allowed_hosts: _options.AllowedHosts = None,
    max_queue: _MaxQueue = 128,
    max_characters: _MaxCharacters = 100_000,
    code: _options.Code = None,
) -> None:
    """Serve a pipeline over HTTP: /analyze, /relate, and /xaif for oAMF."""
    from spacy_argmine.analysis import PipelineChoice
    from spacy_argmine.server import service

    service.serve(
        PipelineChoice.find(pipeline, code or (), recall_bias, gpu_id),
        lambda url: echo(f"Serving at {url}. See {url}/docs. Ctrl+C stops it."),
        relate_pipeline=relate_pipeline,
        limits=service.Limits(max_queue, max_characters),
        host=host,
        port=port,
        allowed_hosts=allowed_hosts or (),
    )
