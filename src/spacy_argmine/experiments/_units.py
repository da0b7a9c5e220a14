"""A corpus as labelled units: its sentences, or whatever else a segmenter marks as such."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import spacy
from numpy.random import Generator
from spacy.language import Language
from spacy.tokens import Span

from spacy_argmine.corpora import Splits
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._workspace import Config, Workspace, document_id
from spacy_argmine.graph import Claim, Graph, Range, char_range, overlaps


class Unit(NamedTuple):
    """A sentence or clause. `thirds` names those that hold part of a claim: "BM", or ""."""

    document: str
    extent: Range
    thirds: str
    text: str

    @property
    def is_claim(self) -> bool:
        return bool(self.thirds)

    def graph(self) -> Graph:
        claims = (Claim(0, len(self.text)),) if self.is_claim else ()
        return Graph(self.text, claims=claims, layers={"claims": "gold"})


def units_of(config: Config, workspace: Workspace, corpora: Splits) -> list[Unit]:
    """Return these documents' units. In a `titled` corpus, each text's first line is left out."""

    def cut(source: str, segmenter: Config, titled: bool) -> dict[int, list[Unit]]:
        nlp = _segmenting(workspace.corpus(source).lang, segmenter)
        return {id(g): _units(nlp, g, titled) for g in workspace.documents(source, "claims")}

    units = []
    for name, graphs in corpora.items():
        key = config["corpora"][name], config["segmenter"], name in config["titled"]
        by_graph = workspace.once(["units", *key], partial(cut, *key))
        units += [unit for graph in graphs for unit in by_graph[id(graph)]]
    return units


def claim_share(units: Sequence[Unit]) -> float:
    return sum(unit.is_claim for unit in units) / len(units)


def largest_sample(units: Sequence[Unit], share: float) -> int:
    """The most units that can be had with this share of claims."""
    own = claim_share(units)
    return math.floor(len(units) * min(own / share, (1 - own) / (1 - share)) + 1e-6)


def sample(units: Sequence[Unit], size: int, share: float, rng: Generator) -> list[Unit]:
    """`size` units, of which this share are claims."""
    claims = round(size * share)
    chosen: list[int] = []
    for is_claim, count in ((True, claims), (False, size - claims)):
        own = [i for i, unit in enumerate(units) if unit.is_claim == is_claim]
        if count > len(own):
            raise ArgmineError(
                f"{size:,} units with {share:.0%} claims cannot be drawn from {len(units):,} with "
                f"{claim_share(units):.0%}. Lower the size under `matched`, or say `smallest`."
            )
        chosen += rng.permutation(own)[:count].tolist()
    return [units[i] for i in sorted(chosen)]


def _segmenting(lang: str, segmenter: Config) -> Language:
    """`segmenter` names a component's `factory` with its settings, or a whole `pipeline`."""
    settings = dict(segmenter)
    if "pipeline" in settings:
        return spacy.load(settings.pop("pipeline"), **settings)
    nlp = spacy.blank(lang)
    nlp.add_pipe(settings.pop("factory"), config=settings)
    return nlp


def _units(nlp: Language, graph: Graph, titled: bool) -> list[Unit]:
    doc, id_ = nlp(graph.text), document_id(graph)
    in_claim = overlaps((claim.start, claim.end) for claim in graph.claims if claim.is_claim)
    body = graph.text.find("\n") if titled else 0
    units = []
    for span in doc.sents:
        if (extent := char_range(doc, (span.start, span.end))) and extent[1] > body:
            units.append(Unit(id_, extent, _thirds(span, in_claim), " ".join(span.text.split())))
    return units


def _thirds(span: Span, in_claim: Callable[[Range], bool]) -> str:
    words = [(token.idx, token.idx + len(token)) for token in span if not token.is_space]
    found = {3 * i // len(words) for i, word in enumerate(words) if in_claim(word)}
    return "".join("BME"[third] for third in sorted(found))
