"""Running a script on a file, and turning each way in which it fails into a message."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._document import ChoiceError
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts.isolated._workbook import MAX_SHEET_ROWS

_MAX_SECONDS = 120
_MAX_MEGABYTES = 900
_REMEDIES = {
    "workbook": "Clear any cells far below or to the right of the table, or save it as CSV.",
    "PDF": "Split it, or save its text.",
}


def extract(source: Source, kind: str, *arguments: str) -> Callable[[], Iterator[Any]]:
    """A function that gives the items of a `workbook` or `PDF`, anew at each call."""
    # -P keeps the script's neighbours from hiding modules of the same name.
    scripts = [Path(__file__).with_name(f"_{name}.py") for name in ("child", kind.lower())]
    command = [sys.executable, "-P", *map(str, [*scripts, _MAX_MEGABYTES, source.path]), *arguments]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        problem = f"reading it takes more than the limit of {_MAX_SECONDS} seconds"
        raise source.error(problem, _REMEDIES[kind]) from None
    if done.returncode:
        raise _explain(source, kind, done.returncode, done.stderr.decode(errors="replace"))
    if done.stdout.startswith(b"{"):
        refusal = json.loads(done.stdout)
        if refusal.pop("is_choice", False):
            raise ChoiceError(source.name, **refusal)
        raise source.error(**refusal)
    return lambda: map(json.loads, BytesIO(done.stdout))


def _explain(source: Source, kind: str, status: int, messages: str) -> ArgmineError:
    last = messages.strip().rpartition("\n")[2]
    if last.startswith(("ModuleNotFoundError", "ImportError")):
        return ArgmineError(f"No {kind} can be read ({last}). Install spacy-argmine again.")
    if "password" in last.partition(":")[0].lower() or "password error" in last:
        return source.error("it has a password", "Save a copy without one.")
    if "row number overflow" in last:
        return source.error(f"a row is past the limit of {MAX_SHEET_ROWS:,}", _REMEDIES[kind])
    if status != 1 or "memory" in last.lower() or "limit exceeded" in last:
        problem = f"reading it takes more than the limit of {_MAX_MEGABYTES} MB of memory"
        return source.error(problem, _REMEDIES[kind])
    return source.error(f"this is no {kind}, or it is damaged", "Save or download it again.")
