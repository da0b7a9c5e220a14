"""Saving a summary in the format that a file's name asks for."""

import json
import os
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from spacy_argmine._atomic import atomic_path
from spacy_argmine.display import summary_page, write_summary_report, write_summary_workbook
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.keypoints._points_file import to_line
from spacy_argmine.keypoints._summary import Summary
from spacy_argmine.training import check_writable

_HOW_TO_EDIT = """\
# One key point a line. Delete a line to drop a point, or write one to add it.
# Join points with | to merge them. To rename one and keep its comments: New name | old wording
"""


def _to_json(summary: Summary) -> str:
    return json.dumps(summary.to_dict(), ensure_ascii=False, indent=1) + "\n"


def _to_lines(summary: Summary) -> str:
    lines = (to_line([point.text, *point.wordings]) + "\n" for point in summary.key_points)
    return _HOW_TO_EDIT + "".join(lines)


def _as_text(render: Callable[[Summary], str]) -> Callable[[Summary, Path], object]:
    return lambda summary, path: path.write_bytes(render(summary).encode(errors="replace"))


_WRITERS: dict[str, Callable[[Summary, Path], object]] = {
    ".html": _as_text(lambda summary: summary_page(summary.to_dict(), _to_lines(summary))),
    ".xlsx": lambda summary, path: write_summary_workbook(summary.to_dict(), path),
    ".docx": lambda summary, path: write_summary_report(summary.to_dict(), path),
    ".json": _as_text(_to_json),
    ".txt": _as_text(_to_lines),
}


def save(summary: Summary, path: str | PathLike[str]) -> None:
    """Write the summary. A failure leaves an earlier file whole."""
    check_outputs([Path(path)])
    with atomic_path(Path(path)) as draft:
        _WRITERS[Path(path).suffix.lower()](summary, draft)


def check_outputs(paths: Sequence[Path], inputs: Sequence[object] = ()) -> None:
    """Refuse, before any work, what cannot be written or would replace an input."""
    # Unlike that of Path, this function does not fail on a text that is too long for a name.
    named = [x for x in inputs if isinstance(x, str | PathLike) and os.path.exists(x)]  # noqa: PTH110
    for path in paths:
        if path.is_dir() or path.suffix.lower() not in _WRITERS:
            remedy = f"Name a file that ends in one of {', '.join(_WRITERS)}."
            raise InputError(path, "a summary cannot be saved like this", remedy)
        if any(path.resolve().is_relative_to(Path(name).resolve()) for name in named):
            raise ArgmineError(f"{path} would be among the inputs. Give -o another place.")
        check_writable(path)
