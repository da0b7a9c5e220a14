"""`argmine review`: a local page for correcting argument maps, or a summary."""

import json
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine._privacy import as_private_as
from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import option, reader_options
from spacy_argmine.cli._printing import echo, print_report, say
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.server import LiveServer
    from spacy_argmine.server.review import Session

_Input = Annotated[
    Path,
    typer.Argument(
        help="What analyze saved, annotations or texts, which are never changed. "
        "Or the .json that summarize wrote, which is edited in place."
    ),
]
_Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="The JSONL file of corrections. If it exists, the review goes on from it.",
        show_default="INPUT.reviewed.jsonl",
    ),
]
_Open = Annotated[
    bool, option("Server", "--open/--no-open", "From a terminal, open the page in a browser.")
]


def review(
    input: _Input,
    output: _Output = None,
    pipeline: _options.PipelineName = None,
    gpu_id: _options.GpuId = "-1",
    text_columns: _options.TextColumns = None,
    id_column: _options.IdColumn = None,
    keep_columns: _options.KeepColumns = None,
    sheet: _options.Sheet = None,
    from_: _options.TextsFrom = None,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    host: _options.Host = "127.0.0.1",
    port: _options.Port = 8765,
    allowed_hosts: _options.AllowedHosts = None,
    open_browser: _Open = True,
    code: _options.Code = None,
) -> None:
    """Correct argument maps for `argmine train`, or check a summary, in your browser.

    Each change is saved at once. Only the maps that you accept are trained on.
    """
    from spacy_argmine.formats import Columns, Texts
    from spacy_argmine.server import LiveServer
    from spacy_argmine.server.review import serve_review

    server = LiveServer(host, port, allowed_hosts or ())

    def invite() -> None:
        echo(f"Review them at {server.url} and press Ctrl+C here to stop.")
        if open_browser and sys.stdout.isatty():
            typer.launch(server.url_for_one_use())

    if _is_summary(input):
        if output:
            raise ArgmineError("A summary is edited in place. Leave out -o, or review a copy.")
        _review_summary(input, server, invite, gpu_id)
        return

    columns = Columns(text_columns or (), id_column, keep_columns or (), sheet)
    texts = Texts([input], columns, from_, reader_options(layer, annotator, options), say)
    output = output or _beside(input)

    def announce(session: "Session") -> None:
        print_report(texts.report)
        say(f"{_progress(session)} Changes are saved to {output}.")
        invite()

    with server:
        session = serve_review(
            texts, output, server, announce, pipeline=pipeline, gpu_id=gpu_id, code=code or ()
        )
    say(f"{_progress(session)} Repeat the command to go on.")
    if "accepted" in session.statuses().values():
        arguments = shlex.join(
            [str(output), "--start-from", pipeline or "fast", "-o", "my-pipeline"]
        )
        say(f"To learn from them: argmine train {arguments}")


def _is_summary(input: Path) -> bool:
    from spacy_argmine.formats import open_text

    if input.suffix.lower() == ".json" and input.is_file():
        # What is no JSON is left to the readers, which say what is wrong with it.
        with open_text(input, str(input)) as file, suppress(ValueError, RecursionError):
            data = json.load(file)
            return isinstance(data, dict) and {"version", "key_points"} <= data.keys()
    return False


def _review_summary(
    path: Path, server: "LiveServer", invite: Callable[[], None], gpu_id: str
) -> None:
    from spacy_argmine.models import activate_gpu
    from spacy_argmine.server.summary import serve_summary

    with server, as_private_as([path], path):
        activate_gpu(gpu_id, say)
        serve_summary(path, server, invite)
    say(f"Every change is saved in {path}. Repeat the command to go on.")


def _beside(input: Path) -> Path:
    named = input if input.name not in ("", "..") else input.resolve()
    return named.parent / f"{named.name if input.is_dir() else named.stem}.reviewed.jsonl"


def _progress(session: "Session") -> str:
    accepted = [*session.statuses().values()].count("accepted")
    return f"{accepted:,} of {counted(len(session.documents), 'document')} accepted."
