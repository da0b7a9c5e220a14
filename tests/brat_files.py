"""A small brat document, and the means to save it in the ways that people do."""

TEXT = (
    "Cafés 🚲 and bikes\n\nThe square should close to cars. Trade grows when people walk.\n"
    "Yet deliveries get harder.\n"
)
SPANS = [
    ("MajorClaim", "The square should close to cars"),
    ("Premise", "Trade grows when people walk"),
    ("Claim", "deliveries get harder"),
]
LINKS = "R1\tsupports Arg1:T2 Arg2:T1\t\nA1\tStance T3 Against\n"


def annotations(text=TEXT, count=len):
    """The `.ann` of `text`, with offsets as `count` measures a string."""
    lines = []
    for n, (label, words) in enumerate(SPANS, 1):
        start = count(text[: text.index(words)])
        lines.append(f"T{n}\t{label} {start} {start + count(words)}\t{words}\n")
    return "".join(lines) + LINKS


def save(folder, name="square", text=TEXT, ann=None, encoding="utf-8"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_bytes(text.encode(encoding))
    (folder / f"{name}.ann").write_bytes((annotations() if ann is None else ann).encode(encoding))
    return folder


def meaning(graph):
    """The graph in words, whatever its offsets."""
    words = {p.id: graph.text_of(p) for p in graph.propositions}
    types = [(p.label, words[p.id]) for p in graph.propositions]
    return types, [(words[p.source], p.label, words[p.target]) for p in graph.pairs]


MEANING = (
    [("major_claim", SPANS[0][1]), ("premise", SPANS[1][1]), ("claim", SPANS[2][1])],
    [(SPANS[1][1], "support", SPANS[0][1]), (SPANS[2][1], "attack", SPANS[0][1])],
)
