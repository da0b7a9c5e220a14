"""Rules that a model has to beat. Each is the best of its family on training documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy

from spacy_argmine.graph import Claim, Graph, Range
from spacy_argmine.scoring._matching import trim, trimmed_extents
from spacy_argmine.scoring._metrics import tally_claims, tally_links
from spacy_argmine.scoring._tally import Tally

_SCOPES = "document", "paragraph"
_TARGETS = "previous", "next", "first", "last"
_DIRECTIONS = "earlier", "later", "other"
_COSINES = [step / 20 for step in range(13)]
_ROWS_AT_ONCE = 256

# By direction, each proposition's id, that of the most similar one, and their cosine.
_Neighbours = dict[str, list[tuple[str, str, float]]]
# A rule in words, and its tally on a gold graph and that graph's sentences or neighbours.
_Rule = tuple[str, Callable[[Graph, Any], Tally]]


class BaselineResult(NamedTuple):
    """A baseline's rule in words, and what it did on one document."""

    rule: str
    tally: Tally


_Fitted = Callable[..., dict[str, BaselineResult]]


def pair_baselines(train: Iterable[Graph]) -> Callable[[Graph], dict[str, BaselineResult]]:
    """Fit majority, position and similarity. Without training links there is only the first."""
    graphs = [graph for graph in train if "relations" in graph.layers]
    families: dict[str, list[_Rule]] = {
        "majority": [("no pair is related", lambda gold, _: tally_links(gold, {}))]
    }
    labels = Counter(pair.label for graph in graphs for pair in graph.pairs)
    neighbours = fit_neighbours(graphs) if labels else lambda graph: {}
    if labels:
        label = max(sorted(labels), key=labels.__getitem__)
        families["position"] = [_by_position(label, *c) for c in product(_SCOPES, _TARGETS)]
        families["similarity"] = [_by_similarity(label, *c) for c in product(_DIRECTIONS, _COSINES)]
    apply = _best(families, [(graph, neighbours(graph)) for graph in graphs])
    return lambda gold: apply(gold, neighbours(gold)) if "relations" in gold.layers else {}


def claim_baselines(train: Sequence[tuple[Graph, Sequence[Range]]]) -> _Fitted:
    """Fit majority and position, to graphs with their sentences."""
    families = {
        "majority": [_claims("document", which) for which in ("no", "every")],
        "position": [_claims(*choice) for choice in product(_SCOPES, ("first", "last"))],
    }
    return _best(families if train else {}, train)


def _best(families: Mapping[str, list[_Rule]], train: Sequence[tuple[Graph, Any]]) -> _Fitted:
    def macro_f1(rule: _Rule) -> float:
        _, tally = rule
        return sum((tally(*example) for example in train), Tally()).macro_f1 or 0.0

    best = {name: max(rules, key=macro_f1) for name, rules in families.items()}
    return lambda *example: {
        name: BaselineResult(words, tally(*example)) for name, (words, tally) in best.items()
    }


def _by_position(label: str, scope: str, target: str) -> _Rule:
    def ends(block: range) -> Iterable[tuple[int, int]]:
        if target in ("next", "previous"):
            return pairwise(block if target == "next" else reversed(block))
        hub = block[0 if target == "first" else -1]
        return ((i, hub) for i in block if i != hub)

    def tally(gold: Graph, _: Any) -> Tally:
        extents = trimmed_extents(gold)
        ids, blocks = list(extents), _blocks(gold.text, list(extents.values()), scope)
        return tally_links(gold, {(ids[i], ids[j]): label for b in blocks for i, j in ends(b)})

    return f"{label} from each proposition to the {target} one of its {scope}", tally


def _by_similarity(label: str, direction: str, threshold: float) -> _Rule:
    def tally(gold: Graph, neighbours: _Neighbours) -> Tally:
        close = ((source, target) for source, target, x in neighbours[direction] if x > threshold)
        return tally_links(gold, dict.fromkeys(close, label))

    words = f"{label} from each proposition to the most similar {direction} one"
    return f"{words}, if their TF-IDF cosine is above {threshold:g}", tally


def fit_neighbours(train: Iterable[Graph]) -> Callable[[Graph], _Neighbours]:
    """Return a finder of the propositions that share most words, by TF-IDF on `train`."""
    # Slow to import, and every component imports this package.
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

    # Hashed, so that a word which training never met counts as a rare one.
    count: Any = HashingVectorizer(
        token_pattern=r"\w+", preprocessor=str.casefold, alternate_sign=False, norm=None
    ).transform
    weigh = TfidfTransformer().fit(count(text for graph in train for text in _texts(graph)))

    def neighbours(graph: Graph) -> _Neighbours:
        found: _Neighbours = {direction: [] for direction in _DIRECTIONS}
        if not (ids := list(graph.extents)):
            return found
        vectors = weigh.transform(count(_texts(graph)))
        vectors = vectors[:, numpy.unique(vectors.indices)]
        for first in range(0, len(ids), _ROWS_AT_ONCE):
            cosines = (vectors[first : first + _ROWS_AT_ONCE] @ vectors.T).toarray()
            earlier, later = numpy.tril(cosines, first - 1), numpy.triu(cosines, first + 1)
            for direction, rows in zip(_DIRECTIONS, (earlier, later, earlier + later), strict=True):
                nearest = enumerate(zip(rows.argmax(1), rows.max(1).tolist(), strict=True), first)
                found[direction] += [(ids[i], ids[j], x) for i, (j, x) in nearest if x > 0]
        return found

    return neighbours


def _texts(graph: Graph) -> list[str]:
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    return [texts[id_] for id_ in graph.extents]


def _claims(scope: str, which: str) -> _Rule:
    part = {"no": slice(0), "every": slice(None), "first": slice(1), "last": slice(-1, None)}[which]

    def tally(gold: Graph, sentences: Sequence[Range]) -> Tally:
        blocks = _blocks(gold.text, [trim(gold.text, *s) for s in sentences], scope)
        chosen = {i for block in blocks for i in block[part]}
        claims = tuple(Claim(*sentence, i in chosen) for i, sentence in enumerate(sentences))
        return tally_claims(gold, Graph(gold.text, claims=claims, layers={"claims": "predicted"}))

    if which in ("no", "every"):
        return f"{which} sentence is a claim", tally
    return f"the {which} sentence of each {scope} is a claim", tally


def _blocks(text: str, ranges: Sequence[Range], scope: str) -> Iterator[range]:
    """Return the ranges' indices, all together or cut where a line break lies between two."""
    cuts = [
        i
        for i, ((_, end), (start, _)) in enumerate(pairwise(ranges), start=1)
        if scope == "paragraph" and not {"\n", "\r"}.isdisjoint(text[end:start])
    ]
    return (range(a, b) for a, b in pairwise([0, *cuts, len(ranges)]) if a < b)
