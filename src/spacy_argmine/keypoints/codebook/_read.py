"""Reading a codebook of any kind."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Notify, Report, is_table, open_text, parse_json, read_rows
from spacy_argmine.graph import normalize_text
from spacy_argmine.keypoints._summary import Document, KeyPoint, Summary, Theme, id_for
from spacy_argmine.keypoints.codebook._outline import Entry, read_outline
from spacy_argmine.keypoints.codebook._table import read_table

GivenPoints = str | PathLike[str] | Summary | Iterable[str]

_MAX_POINTS = 5000
_EMBEDDED = re.compile(r'<script type="application/json" id="summary">(.*?)</script>', re.DOTALL)
_TABLE_RULE = re.compile(r"^ *\|? *:?-+:? *\|[-:| ]*$", re.MULTILINE)


class Codebook(NamedTuple):
    """Points and their themes. `documents` are those that the points' verdicts speak of."""

    points: list[KeyPoint]
    themes: list[Theme]
    documents: Sequence[Document] = ()

    def with_verdicts_on(self, documents: Sequence[Document], notify: Notify) -> "Codebook":
        """Find each verdict's text among new documents, where its id may be another's."""
        before = {document.id: document.text for document in self.documents}
        ids = defaultdict(list)
        for document in documents:
            ids[document.text].append(document.id)
        points, lost = [], 0
        for point in self.points:
            kept = {}
            for verdict in point.verdicts:
                if same := ids.get(before.get(verdict.document, "")):
                    id_ = verdict.document if verdict.document in same else same[0]
                    kept[id_] = replace(verdict, document=id_)
                lost += not same
            points.append(replace(point, verdicts=list(kept.values())))
        if lost:
            notify(f"Verdicts left out, as their comments are not in this input: {lost:,}.")
        return Codebook(points, self.themes, documents)


def read_codebook(given: GivenPoints, report: Report, notify: Notify) -> Codebook:
    """Return the points of a file, of a list of lines, or of an earlier summary."""
    found: Summary | list[Entry]
    if isinstance(given, str | PathLike):
        name, found = str(given), _read_file(Path(given), report, notify)
    else:
        name = "key_points"
        found = given if isinstance(given, Summary) else read_outline(given, notify)
    if isinstance(found, Summary):
        codebook = Codebook(found.key_points, found.themes, found.documents)
    else:
        codebook = _from_entries(found)
    if not 0 < len(codebook.points) <= _MAX_POINTS:
        remedy = f"Give from 1 to {_MAX_POINTS:,}, one a line."
        raise ArgmineError(f"{name} holds {len(codebook.points):,} key points. {remedy}")
    return codebook


def _from_entries(entries: Iterable[Entry]) -> Codebook:
    """A code that is repeated under one theme is counted once."""
    points: dict[str, KeyPoint] = {}
    themes: dict[str, Theme] = {}
    for entry in entries:
        counted = [_tidy(wording) for wording in entry.counted if wording.strip()]
        name, heading = _tidy(entry.name) or "".join(counted[:1]), _tidy(entry.theme).rstrip(".")
        id_ = id_for(normalize_text(heading), normalize_text(name))
        if not name or id_ in points:
            continue
        description = "\n".join(map(_tidy, entry.description.strip().splitlines()))
        points[id_] = KeyPoint(name, id=id_, description=description).worded(name, counted or None)
        if heading:
            key = id_for("theme", normalize_text(heading))
            theme = themes.setdefault(key, Theme(id=key, text=heading, key_points=[]))
            theme.key_points.append(points[id_])
    headed = [t for t in themes.values() if [p.text.rstrip(".") for p in t.key_points] != [t.text]]
    return Codebook(list(points.values()), headed)


def _tidy(text: str) -> str:
    return " ".join(text.replace("\ufeff", "").split())


def _read_file(path: Path, report: Report, notify: Notify) -> Summary | list[Entry]:
    if not path.is_file():
        raise InputError(path, "there is no such file", "Give --key-points one point a line.")
    suffix = path.suffix.lower()
    if is_table(path) and suffix != ".json":
        return read_table(_table_rows(path, report), path, notify)
    if suffix in (".docx", ".doc", ".odt", ".pdf", ".rtf"):
        remedy = "Copy the codes into a spreadsheet, or save them as .txt."
        raise InputError(path, "a codebook is text, Markdown or a table", remedy)
    with open_text(path, str(path)) as file:
        text = file.read()
    if suffix in (".html", ".htm"):
        embedded = _EMBEDDED.search(text)
        return Summary.from_dict(embedded and parse_json(embedded[1], path), path)
    if suffix == ".json":
        data = parse_json(text, path)
        if isinstance(data, dict) and "version" in data:
            return Summary.from_dict(data, path)
        listed = data.get("key_points") if isinstance(data, dict) else data
        if isinstance(listed, list) and all(isinstance(line, str) for line in listed):
            return read_outline(listed, notify)
        return read_table(_table_rows(path, report), path, notify)
    if _TABLE_RULE.search(text):
        return read_table(_markdown_rows(text), path, notify)
    return read_outline(text.splitlines(), notify, is_markdown=suffix in (".md", ".markdown"))


def _table_rows(path: Path, report: Report) -> list[list[str]]:
    """Of a summary's workbook, it is the sheet with the points that counts."""
    try:
        return read_rows(path, sheet="Key points", report=report)
    except InputError:
        return read_rows(path, report=report)


def _markdown_rows(text: str) -> list[list[str]]:
    lines = (line.strip() for line in text.splitlines() if not _TABLE_RULE.match(line))
    rows = (re.split(r"(?<!\\)\|", line.removeprefix("|")) for line in lines if "|" in line)
    return [[cell.strip(" *") for cell in row] for row in rows]
