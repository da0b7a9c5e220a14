"""The starter corpora: model-written, model-labelled texts that ship with the package.

Each file in a corpus's folder is a genre, and maps names to marked-up texts. `[1 ...]` is a claim,
`[2+1 ...]` is a premise that supports proposition 1, and `[3-1 ...]` is one that attacks it.
`[4*+1 ...]` is a claim with such a link. A paragraph that opens with `HOST: ` has that speaker.
"""

import re
from importlib.resources import files

import srsly

from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph, GraphError, Link, Proposition

STARTERS = {
    "starter": ("essay", "comment", "abstract", "review", "debate"),
    "starter2": ("essay", "report", "message", "dialogue"),
}
_LABELS = {"+": "support", "-": "attack"}
_SPAN = re.compile(
    r"\[(?P<number>\d+)(?:(?P<claim>\*)?(?P<sign>[+-])(?P<target>\d+))? +(?P<words>[^\[\]]+)\]"
)
_TURN = re.compile(r"(?P<speaker>[A-Z][A-Z ]*): ")


def read_starter(corpus: str = "starter") -> list[Graph]:
    """Every text, in a fixed order, with the id `GENRE-NAME` and its genre in `meta`."""
    graphs = []
    for genre in STARTERS[corpus]:
        file = files("spacy_argmine.corpora") / corpus / f"{genre}.yml"
        for name, markup in srsly.yaml_loads(file.read_text(encoding="utf-8")).items():
            try:
                graphs.append(_parse(markup, genre, name))
            except GraphError as error:
                remedy = "Correct its markup; the top of the file describes it."
                raise InputError(str(file), f"in {name!r}, {error}", remedy) from error
    return graphs


def _parse(markup: str, genre: str, name: str) -> Graph:
    # YAML folds the blank line between two paragraphs into a single line break.
    markup = markup.replace("\n", "\n\n")
    text, position = "", 0
    propositions, links = [], []
    for span in _SPAN.finditer(markup):
        text += markup[position : span.start()]
        start, position = len(text), span.end()
        text += span["words"]
        number, sign, target = span.group("number", "sign", "target")
        label = "premise" if sign and not span["claim"] else "claim"
        turn = _TURN.match(text, text.rfind("\n") + 1, start)
        speaker = turn["speaker"] if turn else None
        propositions.append(
            Proposition(f"p{number}", ((start, len(text)),), label, speaker=speaker)
        )
        if sign:
            links.append(Link(f"r{number}", (f"p{number}",), f"p{target}", _LABELS[sign]))
    text += markup[position:]
    if stray := re.search(r"[\[\]].{0,20}", text):
        raise GraphError(f"the bracket at {stray[0]!r} belongs to no proposition")
    return Graph(
        text,
        tuple(propositions),
        tuple(links),
        layers={"propositions": "gold", "types": "gold", "relations": "gold"},
        id=f"{genre}-{name}",
        meta={"genre": genre},
    ).with_claims()
