"""A grid's folder: a record for each finished cell, and the reason for each failed one."""

import gzip
import json
from pathlib import Path
from typing import Any

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError
from spacy_argmine.experiments._cell import Cell

RECORD_VERSION = 1

Record = dict[str, Any]
_KEYS = {"version", "data", "seconds", "details", "scores"}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, cell: Cell) -> Record | None:
        path = self._path(cell, ".json")
        if not path.exists():
            return None
        remedy = "Delete it, and the next run makes it again."
        try:
            record = json.loads(path.read_bytes())
        except ValueError as error:
            raise InputError(path, "this record is damaged", remedy) from error
        if isinstance(record, dict) and record.get("version", RECORD_VERSION) != RECORD_VERSION:
            problem = f"this record has version {record['version']!r}, and not {RECORD_VERSION}"
            raise InputError(path, problem, "Upgrade spacy-argmine.")
        if not isinstance(record, dict) or _KEYS - record.keys():
            raise InputError(path, "this is no record of a cell", remedy)
        return record

    def write(self, cell: Cell, record: Record) -> None:
        """Save the predictions and then the rest, so that a cell with a record is whole."""
        self._set_aside(cell)
        record = dict(record)
        if predictions := record.pop("predictions"):
            with atomic_path(self._path(cell, ".predictions.json.gz")) as draft:
                draft.write_bytes(gzip.compress(json.dumps(predictions).encode(), 3, mtime=0))
        with atomic_path(self._path(cell, ".json")) as draft:
            draft.write_text(json.dumps({"version": RECORD_VERSION, **record}), encoding="utf-8")
        self.failure_path(cell).unlink(missing_ok=True)

    def write_failure(self, cell: Cell, trace: str) -> None:
        with atomic_path(self.failure_path(cell)) as draft:
            draft.write_text(trace, encoding="utf-8", errors="backslashreplace")

    def failure_path(self, cell: Cell) -> Path:
        return self._path(cell, ".failed.txt")

    def _set_aside(self, cell: Cell) -> None:
        """Keep the record of a cell that runs again because its data has changed."""
        if (earlier := self.read(cell)) is not None:
            folder = self.folder / "superseded" / "-".join(earlier["data"].values())[:200]
            folder.mkdir(parents=True, exist_ok=True)
            for path in (self._path(cell, end) for end in (".json", ".predictions.json.gz")):
                if path.exists():
                    path.replace(folder / path.name)

    def _path(self, cell: Cell, ending: str) -> Path:
        return self.folder / "cells" / f"{cell.key}{ending}"
