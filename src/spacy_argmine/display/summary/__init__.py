"""A summary as a page, a tree, a workbook and a report. Each takes its JSON file's data."""

from pathlib import Path

from spacy_argmine.display.summary._findings import Data
from spacy_argmine.display.summary._page import summary_page
from spacy_argmine.display.summary._tree import summary_tree
from spacy_argmine.display.summary._workbook import write_summary_workbook

__all__: list[str] = []


def write_summary_report(summary: Data, path: Path) -> None:
    """Write a Word file. Only this loads python-docx."""
    from spacy_argmine.display.summary._report import Report

    Report(summary).write(path)
