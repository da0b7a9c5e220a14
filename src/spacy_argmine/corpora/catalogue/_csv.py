"""The CSV files of corpora. Their content is verified, so nothing about them needs guessing."""

import csv
from pathlib import Path
from typing import Any


def read_rows(path: Path, **options: Any) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **options))
