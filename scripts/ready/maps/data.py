"""What the miners learn from: labelled maps, and those that a large teacher made."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from scripts.ready import credits, texts
from scripts.ready.catalogue.splits import hashed_side
from spacy_argmine.corpora import MAIN_SPLITS, Corpus, read_marked
from spacy_argmine.graph import Graph, normalize_text

CORPORA = ("everyday", "polis", "starter", "starter2", "gum")

_MOST_WORDS = 130
_RARER = 0.25


@cache
def corpora() -> list[Corpus]:
    return [credits.open_corpus(name) for name in CORPORA]


def real_maps(split: str) -> list[Graph]:
    """Return the labelled real texts of "train" or "dev", less those that a corpus holds out."""
    held = _texts([g for c in corpora() for name in ("dev", "test") for g in c.splits[name]])
    maps = (g for g in texts.labelled_maps() if normalize_text(g.text) not in held)
    return [g for g in maps if (hashed_side(g.text) == "dev") == (split == "dev")]


def written(folder: str) -> list[Graph]:
    """Return our model-written, model-labelled "feedback", "genres" or "languages"."""
    paths = sorted(Path(__file__).with_name(folder).glob("*.yml"))
    return [graph for path in paths for graph in read_marked(path)]


def drawn(taught: list[Graph], count: int, seed: int) -> list[Graph]:
    """Draw short texts that have no label. Most of the pool is one site, or one proposition."""
    labelled = [g for c in corpora() for name in MAIN_SPLITS for g in c.splits[name]]
    known, rng, found = _texts(labelled + texts.labelled_maps()), Random(seed), []
    for graph in rng.sample(taught, len(taught)):
        common = (len(graph.propositions) < 2) + str(graph.id).startswith("stackexchange:")
        is_new = normalize_text(graph.text) not in known
        if is_new and len(graph.text.split()) <= _MOST_WORDS and rng.random() < _RARER**common:
            found.append(graph)
    return found[:count]


def mixture(more: list[Graph], most: int | None = None) -> list[Corpus]:
    """Return all labelled data, and `more` to train on. `most` cuts each split short."""
    splits = {"train": real_maps("train") + more, "dev": real_maps("dev")}
    real = Corpus("real texts", splits, licence="see the card")
    return [
        replace(c, splits={name: c.splits[name][:most] for name in ("train", "dev")})
        for c in (*corpora(), real)
    ]


def _texts(graphs: list[Graph]) -> set[str]:
    return {normalize_text(graph.text) for graph in graphs}
