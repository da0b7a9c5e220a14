"""Hypothesis strategies for graphs with everything that trips a file format up."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from spacy_argmine.graph import Graph, Link, Proposition

round_trip_settings = settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

WORDS = st.sampled_from(
    [
        *("buses", "run", "late", "so", "Fares", "fall.", "T1", "3;4"),
        *("🚌", "👩🏽‍🔬", "Straße", "cafe\u0301", "道路", "“no”"),
        *("<b>", "&amp;", "[a]:", "*b*", "_c_", "#d", "@e", "{f}", "\\", '"', "+", "-"),
    ]
)
GAPS = st.sampled_from([" ", " ", " ", "  ", "\t", "\n", "\r\n", "\r\n\r\n", "\u00a0", "\u2028"])
TYPES = ("major_claim", "claim", "premise", "Anecdote")
LABELS = ("support", "attack", "Restates")


@st.composite
def graphs(draw, *, fragments=True, overlaps=True, linked=True, undercuts=True, labels=LABELS):
    """Gold graphs whose propositions start and end with a word, and have distinct fragments."""
    text, words = draw(st.sampled_from(["", " ", "\n"])), []
    for word, gap in draw(st.lists(st.tuples(WORDS, GAPS), min_size=6, max_size=24)):
        words.append((len(text), len(text) + len(word)))
        text += word + gap

    spans, covered = [], set()
    for _ in range(draw(st.integers(1, 6))):
        first = draw(st.integers(0, len(words) - 1))
        last = min(first + draw(st.integers(0, 3)), len(words) - 1)
        runs = [(first, last)]
        if fragments and last + 2 < len(words) and draw(st.booleans()):
            runs.append((last + 2, min(last + draw(st.integers(2, 3)), len(words) - 1)))
        span = tuple((words[a][0], words[b][1]) for a, b in runs)
        reach = set(range(first, runs[-1][1] + 1))
        if span not in spans and (overlaps or not reach & covered):
            spans.append(span)
            covered |= reach
    propositions = tuple(
        Proposition(f"T{n}", span, draw(st.sampled_from(TYPES)))
        for n, span in enumerate(sorted(spans), 1)
    )

    ids, links, joined = [p.id for p in propositions], [], set()
    for _ in range(draw(st.integers(0, 6)) if len(ids) > 1 else 0):
        target = draw(st.sampled_from(ids + [link.id for link in links if undercuts]))
        others = st.sampled_from([id_ for id_ in ids if id_ != target])
        sources = sorted(draw(st.sets(others, min_size=1, max_size=3 if linked else 1)))
        label = draw(st.sampled_from(labels)) if target in ids else "attack"
        if joined.isdisjoint(pairs := {(source, target) for source in sources}):
            joined |= pairs
            links.append(Link(f"R{len(links) + 1}", tuple(sources), target, label))

    layers = {"propositions": "gold", "types": "gold", "relations": "gold"}
    return Graph(text, propositions, tuple(links), layers=layers, id="doc").with_claims()


def structure(graph):
    """What a graph says, without its ids and its order: for formats that renumber."""
    nodes = {p.id: (p.fragments, p.implicit_text or "", p.label) for p in graph.propositions}
    links = {link.id: link for link in graph.links}

    def describe(id_):
        if id_ in nodes:
            return repr(nodes[id_])
        link = links[id_]
        return f"{sorted(map(describe, link.sources))} {link.label} ({describe(link.target)})"

    return graph.text, sorted(nodes.values()), sorted(map(describe, links))
