"""Pairs of propositions as training Examples.

Making and copying a Doc for each would take longer than a GPU needs to learn them, so an Example
carries several as plain texts, and has no tokens.
"""

from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_argmine.graph import Graph, Link, Proposition

_PAIRS, _MARK = "argmine_pairs", "argmine_pair"
_SEPARATOR = "\n\n"


class TextPair(NamedTuple):
    """With no `label` it is unrelated, under the `annotated` labels or, if None, under all."""

    source: str
    label: str | None
    target: str
    annotated: tuple[str, ...] | None = None


def make_pairs_example(vocab: Vocab, pairs: list[TextPair]) -> Example:
    return Example(Doc(vocab), Doc(vocab, user_data={_PAIRS: pairs}))


def pairs_in(example: Example) -> list[TextPair]:
    """Return the pairs that an Example carries; none if it is a document."""
    return example.reference.user_data.get(_PAIRS, [])


def is_pair(graph: Graph) -> bool:
    """Return whether this is a sampled pair, whose only candidate is "source" -> "target"."""
    return graph.meta.get(_MARK) is True


def pair_graph(
    source: str, label: str | None, target: str, relation_labels: tuple[str, ...] | None = None
) -> Graph:
    """Return the graph of two texts, with a link between them unless `label` is None."""
    text = source + _SEPARATOR + target
    return Graph(
        text,
        propositions=(
            Proposition("source", ((0, len(source)),)),
            Proposition("target", ((len(text) - len(target), len(text)),)),
        ),
        links=() if label is None else (Link("link", ("source",), "target", label),),
        layers={"propositions": "gold", "relations": "gold"},
        assembled=True,
        relation_labels=relation_labels,
        meta={_MARK: True},
    )
