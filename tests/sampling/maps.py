"""Small argument maps for the sampling tests."""

from spacy_argmine.graph import Graph, Link, Proposition


def make_map(texts, links=(), **fields):
    """`links` are (source, label, target), with the ends as positions in `texts`."""
    propositions, start = [], 0
    for i, text in enumerate(texts):
        propositions.append(Proposition(f"p{i}", ((start, start + len(text)),)))
        start += len(text) + 1
    return Graph(
        " ".join(texts),
        tuple(propositions),
        tuple(Link(f"r{i}", (f"p{s}",), f"p{t}", label) for i, (s, label, t) in enumerate(links)),
        layers={"propositions": "gold", "relations": "gold"},
        **fields,
    )


def make_maps(count, name="map"):
    """Maps of four propositions, a support and an attack each, with no text in common."""
    return [
        make_map(
            [f"Point {name}{i}x{j} of {name}{i} holds." for j in range(4)],
            [(1, "support", 0), (2, "attack", 0)],
            id=f"{name}{i}",
        )
        for i in range(count)
    ]
