"""Rules that a model has to beat. Each is the best of its family on training documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from spacy_argmine.graph import Claim, Graph, Range
from spacy_argmine.scoring._matching import trim, trimmed_extents
from spacy_argmine.scoring._metrics import tally_claims, tally_links
from spacy_argmine.scoring._similarity import DIRECTIONS, Neighbour, Similarity
from spacy_argmine.scoring._tally import Tally

_SCOPES = ("document", "paragraph")
_THRESHOLDS = tuple(step / 20 for step in range(13))
_Rule = TypeVar("_Rule")


class BaselineResult(NamedTuple):
    """What a baseline did on one document, and its rule in words."""

    rule: str
    tally: Tally


class PairBaselines:
    """Majority, position and similarity. Without training links there is only the first."""

    def __init__(self, train: Iterable[Graph]) -> None:
        graphs = [graph for graph in train if "relations" in graph.layers]
        labels = Counter(pair.label for graph in graphs for pair in graph.pairs)
        self._fitted = bool(labels)
        if not labels:
            return
        label = max(sorted(labels), key=labels.__getitem__)
        targets = "previous", "next", "first", "last"
        self._position = best_rule(
            (_LinkByPosition(label, *choice) for choice in product(_SCOPES, targets)),
            lambda rule: map(rule.tally, graphs),
        )
        self._similarity = Similarity(graphs)
        neighbours = [self._similarity.neighbours(graph) for graph in graphs]
        self._similar = best_rule(
            (_LinkBySimilarity(label, *choice) for choice in product(DIRECTIONS, _THRESHOLDS)),
            lambda rule: map(rule.tally, graphs, neighbours),
        )

    def __call__(self, gold: Graph) -> dict[str, BaselineResult]:
        if "relations" not in gold.layers:
            return {}
        outcomes = {"majority": BaselineResult("no pair is related", tally_links(gold, {}))}
        if self._fitted:
            neighbours = self._similarity.neighbours(gold)
            outcomes["position"] = BaselineResult(str(self._position), self._position.tally(gold))
            outcomes["similarity"] = BaselineResult(
                str(self._similar), self._similar.tally(gold, neighbours)
            )
        return outcomes


class ClaimBaselines:
    """Majority and position, from training graphs and their sentences."""

    def __init__(self, train: Sequence[tuple[Graph, Sequence[Range]]]) -> None:
        self._rules = {
            name: best_rule(rules, lambda rule: (rule.tally(*example) for example in train))
            for name, rules in CLAIM_RULES.items()
            if train
        }

    def __call__(self, gold: Graph, sentences: Sequence[Range]) -> dict[str, BaselineResult]:
        return {
            name: BaselineResult(str(rule), rule.tally(gold, sentences))
            for name, rule in self._rules.items()
        }


@dataclass(frozen=True)
class _LinkByPosition:
    label: str
    scope: str
    target: str

    def __str__(self) -> str:
        return f"{self.label} from each proposition to the {self.target} one of its {self.scope}"

    def tally(self, gold: Graph) -> Tally:
        extents = trimmed_extents(gold)
        ids = list(extents)
        blocks = _blocks(gold.text, list(extents.values()), self.scope)
        ends = (pair for block in blocks for pair in self._ends(block))
        return tally_links(gold, {(ids[i], ids[j]): self.label for i, j in ends})

    def _ends(self, block: range) -> Iterable[tuple[int, int]]:
        if self.target in ("next", "previous"):
            return pairwise(block if self.target == "next" else reversed(block))
        hub = block[0 if self.target == "first" else -1]
        return ((i, hub) for i in block if i != hub)


@dataclass(frozen=True)
class _LinkBySimilarity:
    label: str
    direction: str
    threshold: float

    def __str__(self) -> str:
        return (
            f"{self.label} from each proposition to the most similar {self.direction} one, "
            f"if their TF-IDF cosine is above {self.threshold:g}"
        )

    def tally(self, gold: Graph, neighbours: dict[str, list[Neighbour]]) -> Tally:
        close = (n for n in neighbours[self.direction] if n.cosine > self.threshold)
        return tally_links(gold, {(n.source, n.target): self.label for n in close})


@dataclass(frozen=True)
class _ClaimByPosition:
    scope: str
    which: str

    def __str__(self) -> str:
        if self.which in ("no", "every"):
            return f"{self.which} sentence is a claim"
        return f"the {self.which} sentence of each {self.scope} is a claim"

    def tally(self, gold: Graph, sentences: Sequence[Range]) -> Tally:
        part = {"no": slice(0), "every": slice(None), "first": slice(1), "last": slice(-1, None)}
        blocks = _blocks(gold.text, [trim(gold.text, *s) for s in sentences], self.scope)
        chosen = {i for block in blocks for i in block[part[self.which]]}
        claims = tuple(Claim(*sentence, i in chosen) for i, sentence in enumerate(sentences))
        return tally_claims(gold, Graph(gold.text, claims=claims, layers={"claims": "predicted"}))


CLAIM_RULES = {
    "majority": [_ClaimByPosition("document", which) for which in ("no", "every")],
    "position": [_ClaimByPosition(*choice) for choice in product(_SCOPES, ("first", "last"))],
}


def best_rule(rules: Iterable[_Rule], tallies: Callable[[_Rule], Iterable[Tally]]) -> _Rule:
    return max(rules, key=lambda rule: sum(tallies(rule), Tally()).macro_f1 or 0.0)


def _blocks(text: str, ranges: Sequence[Range], scope: str) -> Iterator[range]:
    """The indices of the ranges, all together or cut where a line break lies between two."""
    cuts = [
        i
        for i, ((_, end), (start, _)) in enumerate(pairwise(ranges), start=1)
        if scope == "paragraph" and not {"\n", "\r"}.isdisjoint(text[end:start])
    ]
    return (range(a, b) for a, b in pairwise([0, *cuts, len(ranges)]) if a < b)
