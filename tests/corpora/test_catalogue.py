"""The real corpora, against the table in the manual. They are read from ARGMINE_ASSETS."""

import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from spacy_argmine.corpora import UnavailableError
from spacy_argmine.corpora._corpus import MAIN_SPLITS
from spacy_argmine.corpora._load import build
from spacy_argmine.corpora.catalogue import CATALOGUE
from spacy_argmine.formats import Report
from spacy_argmine.graph import normalize_text

MANUAL = (Path(__file__).parents[2] / "docs/reference/corpora.md").read_text(encoding="utf-8")
COUNTS = MANUAL.partition("\n## The catalogue\n")[2].partition("\n#")[0]
WITH_GRAPHS = [name for name in CATALOGUE if name != "stsb"]
# Read on import, as other tests change the environment.
ASSETS = os.environ.get("ARGMINE_ASSETS")


@pytest.fixture(autouse=True)
def assets(monkeypatch):
    monkeypatch.setenv("ARGMINE_ASSETS", ASSETS or "")


@cache
def splits_of(name):
    if not ASSETS and CATALOGUE[name].source:
        pytest.skip("ARGMINE_ASSETS is not set")
    try:
        splits = build(CATALOGUE[name], 0, Report(), offline=True).splits
    except UnavailableError:
        if name == "aaec":  # It may not be passed on.
            pytest.skip(f"there is no copy of {name}")
        raise
    return {split: splits[split] for split in MAIN_SPLITS}


@pytest.mark.parametrize("name", WITH_GRAPHS)
def test_the_manual_has_the_counts(name):
    splits = splits_of(name)
    graphs = [graph for part in splits.values() for graph in part]
    types = Counter(p.label for graph in graphs for p in graph.propositions if p.fragments)
    relations = Counter(pair.label for graph in graphs for pair in graph.pairs)
    assert relations.keys() <= {"support", "attack"}
    cells = re.search(rf"^\| {name} \|(.*)", COUNTS, re.MULTILINE)[1].split("|")[1:5]
    stated = [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", " ".join(cells))]
    measured = [*map(len, splits.values()), types.total(), types["claim"] + types["major_claim"]]
    assert stated == [n for n in (*measured, relations["support"], relations["attack"]) if n]


@pytest.mark.parametrize("name", WITH_GRAPHS)
def test_no_text_is_in_two_splits(name):
    side_of = {}
    # The official splits of perspectrum share perspectives, each time under another claim.
    by_statement = name != "perspectrum"
    for split, part in splits_of(name).items():
        for graph in part:
            statements = (
                map(graph.text_of, graph.propositions) if graph.assembled and by_statement else ()
            )
            for key in filter(None, (graph.group, *map(normalize_text, (graph.text, *statements)))):
                assert side_of.setdefault(key, split) == split, graph.id


def test_german_mtc_is_split_like_english():
    english, german = splits_of("mtc"), splits_of("mtc-de")
    for split in MAIN_SPLITS:
        assert [graph.id for graph in german[split]] == [graph.id for graph in english[split]]


@pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)
def test_the_manual_says_which_allow_commercial_use_and_every_address_is_pinned(entry):
    assert f"\n| {entry.name} | " in COUNTS or f"`{entry.name}`" in COUNTS
    allowed = re.split(", | and ", re.search("Commercial use is allowed for (.*) only", MANUAL)[1])
    assert (entry.name in allowed) == entry.commercial_use
    assert not (entry.commercial_use and re.search("NC|not stated|research", entry.licence))
    if entry.source:
        assert entry.source.by_hand or re.search("/[0-9a-f]{40}", entry.source.url)
