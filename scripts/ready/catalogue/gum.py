"""Passages that do not argue, from GUM's biographies, news and travel guides.

A passage is a run of plain sentences within a paragraph. A sentence is plain if it is declarative,
has no word that advises or judges, and is at neither end of a discourse relation that argues.
Each passage is a gold document with no proposition, in the official split of its source.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from spacy_argmine.corpora import MAIN_SPLITS, Splits, marked_graph
from spacy_argmine.formats import Report

_MIN_WORDS = 12
# Attribution is here because what people are quoted as saying is mostly their view.
_ARGUING = (
    "adversative",
    "attribution",
    "causal",
    "contingency",
    "evaluation",
    "explanation",
    "topic",
)
_ADVICE_OR_VERDICT = re.compile(
    r"[\"“”]|\b(?:you|your|i|we|our|should|must|ought|needs?|recommend\w*|advis\w+|worth\w*|best"
    r"|better|good|great|bad|excellent|beautiful|nice|ideal|perfect|interesting|impressive"
    r"|wonderful|amazing|charming|lovely|stunning|spectacular|pleasant|easy|easiest)\b",
    re.IGNORECASE,
)
_RELATION = re.compile(r"(?:Discourse=|;)(?P<kind>[a-z]+)-\w+:(?P<source>\d+)->(?P<target>\d+)")
_UNIT = re.compile(r"Discourse=[\w-]+:(\d+)")
_FOOTNOTE = re.compile(r" ?\[[^\]]*\]")


def read(folder: Path, report: Report) -> Splits:
    sections = (folder / "splits.md").read_text(encoding="utf-8").split("\n## ")
    sides = {name: section.split()[0] for section in sections for name in section.split()}
    splits: Splits = {split: [] for split in MAIN_SPLITS}
    for path in sorted(folder.glob("dep/*.conllu")):
        meta = {"genre": path.stem.split("_")[1]}
        splits[sides[path.stem]] += [
            replace(marked_graph(text, ()), id=f"{path.stem}/{number}", group=path.stem, meta=meta)
            for number, text in enumerate(_passages(path.read_text(encoding="utf-8")), 1)
        ]
    return splits


def _passages(conllu: str) -> Iterator[str]:
    arguing = _arguing_units(conllu)

    def is_plain(sentence: str) -> bool:
        return (
            _comment(sentence, "s_type") == "decl"
            and arguing.isdisjoint(_UNIT.findall(sentence))
            and not _ADVICE_OR_VERDICT.search(_comment(sentence, "text"))
        )

    for paragraph in conllu.split("# newpar\n")[1:]:
        if not _comment(paragraph, "newpar_block").startswith("p "):
            continue
        for plain, sentences in groupby(paragraph.strip().split("\n\n"), is_plain):
            text = _FOOTNOTE.sub("", " ".join(_comment(s, "text") for s in sentences)).strip()
            if plain and len(text.split()) >= _MIN_WORDS:
                yield text


def _arguing_units(conllu: str) -> set[str]:
    """Find the discourse units at either end of a relation that argues."""
    return {
        unit
        for token in conllu.split("\n")
        # A footnote's number counts as evidence in GUM, but gives the reader no reason.
        if not re.match(r"\d+\t\[\t", token)
        for relation in _RELATION.finditer(token)
        if relation["kind"] in _ARGUING
        for unit in relation.group("source", "target")
    }


def _comment(block: str, key: str) -> str:
    found = re.search(rf"^# {key} = (.*)", block, re.MULTILINE)
    return found[1] if found else ""
