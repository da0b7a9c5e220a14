"""Say what each pipeline was trained on, and how it scored: summary.py PIPELINE..."""

import sys
from pathlib import Path

import srsly
from rich.console import Console
from rich.markdown import Markdown

from spacy_argmine.training._card import data_table, score_table


def measured(pipeline: Path) -> dict:
    """The reports that the project's evaluate step saved, by test."""
    tests = srsly.read_json(Path("metrics", f"{pipeline.name}.json"))["tests"]
    return {test: reports[pipeline.name] for test, reports in tests.items()}


if __name__ == "__main__":
    for pipeline in map(Path, sys.argv[1:]):
        meta = srsly.read_json(pipeline / "meta.json")
        parts = f"## {pipeline.as_posix()}", data_table(meta), score_table(measured(pipeline))
        Console(width=max(90, Console().width)).print(Markdown("\n\n".join(parts)))
    print(f'Next: .venv/bin/argmine analyze {sys.argv[1]} "Your text."')
