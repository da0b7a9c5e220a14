"""A pair of propositions as a training Example: a small Doc that holds just the two."""

from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_argmine.graph import Graph, Link, Proposition, set_graph, set_sentences, token_range

_MARK = "argmine_pair"
_SEPARATOR = "\n\n"


class Tokens(NamedTuple):
    """A proposition's tokens, and whether a space follows each."""

    words: list[str]
    spaces: list[bool]

    @property
    def text(self) -> str:
        return "".join(word + " " * space for word, space in zip(*self, strict=True))


def is_pair(graph: Graph) -> bool:
    """Return whether this is a sampled pair, whose only candidate is "source" -> "target"."""
    return graph.meta.get(_MARK) is True


def tokens_of(doc: Doc, proposition: Proposition) -> Tokens:
    """The tokens of the proposition's fragments, joined by spaces as in `Graph.text_of`."""
    words: list[str] = []
    spaces: list[bool] = []
    for fragment in proposition.fragments:
        tokens = doc[slice(*token_range(doc, fragment))]
        words += [token.text for token in tokens]
        spaces += [*(bool(token.whitespace_) for token in tokens[:-1]), True]
    return Tokens(words, [*spaces[:-1], False])


def make_pair_example(
    vocab: Vocab,
    source: Tokens,
    label: str | None,
    target: Tokens,
    relation_labels: tuple[str, ...] | None,
) -> Example:
    """An Example whose reference links `source` to `target`, unless `label` is None."""
    graph = pair_graph(source.text, label, target.text, relation_labels)
    words = [*source.words, _SEPARATOR, *target.words]
    spaces = [*source.spaces, False, *target.spaces]
    reference = set_sentences(Doc(vocab, words=words, spaces=spaces))
    set_graph(reference, graph)
    return Example(Doc(vocab, words=words, spaces=spaces), reference)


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
