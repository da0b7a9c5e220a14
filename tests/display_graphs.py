"""Graphs for the tests of the argument map."""

from dataclasses import replace

from spacy_argmine.graph import Graph, Link, Proposition

MARKUP = (
    '</script></noscript></title><!--<b id="bold">x</b><script>document.title="ran"</script>'
    "<img src=x> ]]> &amp; $script ' \""
)


def argument(statements, links=(), *, origin="gold", **fields):
    """Statements are (text, type[, score]); links are (sources, label, target[, score]).

    Propositions are named 1, 2, … and links r1, r2, …; `"2 3"` are linked premises.
    """
    text, propositions = "", []
    for number, (words, *rest) in enumerate(statements, 1):
        propositions.append(Proposition(str(number), ((len(text), len(text + words)),), *rest))
        text += f"{words} "
    links = tuple(
        Link(f"r{number}", tuple(str(sources).split()), str(target), label, *score)
        for number, (sources, label, target, *score) in enumerate(links, 1)
    )
    layers = dict.fromkeys(("propositions", "types", "relations"), origin)
    return Graph(text, tuple(propositions), links, layers=layers, **fields)


def numbered(size, links):
    words = "is a reason that takes two or three lines of its box to state"
    return argument([(f"Point {n} {words}.", "premise") for n in range(1, size + 1)], links)


def chain(size):
    return numbered(size, [(n + 1, "support", n) for n in range(1, size)])


def star(size):
    return numbered(size, [(n + 1, "support", 1) for n in range(1, size)])


def binary_tree(size):
    return numbered(size, [(n, "support", n // 2) for n in range(2, size + 1)])


GOLD = argument(
    [
        ("Keep the ferry.", "claim"),
        ("The bridge is far.", "premise"),
        ("It loses money.", "premise"),
        ("So do roads.", "premise"),
        ("Paint the pier.", "claim"),
    ],
    [(2, "support", 1), (3, "attack", 1), (4, "attack", 3)],
    id="ferry",
)
PREDICTED = argument(
    [
        ("Keep the ferry.", "claim", 0.95),
        ("The bridge is far.", "premise", 0.9),
        ("It loses money.", "premise", 0.8),
        ("So do roads.", "premise", 0.4),
        ("Paint the pier.", "premise", 0.7),
    ],
    [(2, "support", 1, 0.85), (3, "support", 1, 0.55), (4, "attack", 2, 0.9)],
    origin="predicted",
    id="ferry",
)


LINKED = replace(
    GOLD, links=(Link("r1", ("2", "3"), "1", "support"), Link("r2", ("4",), "r1", "attack"))
)
ESSAY = argument(
    [
        ("Schools should start at nine.", "major_claim", 0.91),
        ("A later start would improve learning,", "claim", 0.84),
        ("because teenagers who sleep eight hours remember more of each lesson.", "premise", 0.88),
        ("It would also make the roads safer.", "claim", 0.66),
        ("Some say that sports would suffer.", "claim", 0.72),
        ("Yet our club already trains until seven.", "premise", 0.79),
        ("So the first bell should ring later.", "major_claim", 0.83),
    ],
    [
        (2, "support", 1, 0.9),
        (3, "support", 2, 0.93),
        (4, "support", 1, 0.7),
        (5, "attack", 1, 0.64),
        (6, "support", 5, 0.52),
    ],
    origin="predicted",
    id="later-start",
)
JUDGMENT = argument(
    [
        ("The tenant argues that no rent was due.", "claim"),
        ("The lease says otherwise.", "premise"),
        ("He paid it for a year.", "premise"),
        ("No waiver was signed.", "premise"),
        ("The appeal is dismissed.", "claim"),
        ("The notice was valid.", "premise"),
    ],
    [(2, "attack", 1), (3, "attack", 1), (4, "attack", 1), (6, "support", 5)],
    id="appeal",
)


def full_of_markup():
    """Markup in every field that a user can fill."""
    propositions = (
        Proposition(MARKUP, ((0, len(MARKUP)),), MARKUP, speaker=MARKUP),
        Proposition("implicit", (), implicit_text=MARKUP),
        Proposition("apart", ((len(MARKUP), 2 * len(MARKUP)),), MARKUP, speaker=MARKUP),
    )
    links = (Link(f"{MARKUP}!", ("implicit",), MARKUP, MARKUP),)
    return Graph(
        MARKUP * 3, propositions, links, layers=GOLD.layers, id=MARKUP, meta={MARKUP: MARKUP}
    )
