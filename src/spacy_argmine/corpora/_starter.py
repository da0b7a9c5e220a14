"""The corpora that ship with the package: model-written, model-labelled texts.

Each file, GENRE.yml or GENRE-N.yml, maps names to marked-up texts. `[1 ...]`
is a claim, `[1! ...]` a thesis, `[2+1 ...]` a premise that supports proposition 1, and `[3-1 ...]`
one that attacks it. `[4*+1 ...]` is a claim with such a link. A paragraph that opens with `HOST: `
has that speaker.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import srsly

from spacy_argmine.errors import InputError
from spacy_argmine.graph import THESIS, Graph, GraphError, Link, Proposition

DATA = Path(__file__).with_name("data")
STARTERS = {
    "starter": ("essay", "comment", "abstract", "review", "debate"),
    "starter2": ("essay", "report", "message", "dialogue"),
}
_TYPES = {"!": THESIS, "*": "claim"}
_LABELS = {"+": "support", "-": "attack"}
_MARK = re.compile(r"(?P<number>\d+)(?P<type>[!*])?(?:(?P<sign>[+-])(?P<target>\d+))?")
_SPAN = re.compile(rf"\[(?P<mark>{_MARK.pattern}) +(?P<words>[^\[\]]+)\]")
_TURN = re.compile(r"(?P<speaker>[A-Z][A-Z ]*): ")


def read_starter(corpus: str = "starter") -> list[Graph]:
    """Read every text, in a fixed order, with the id `FILE-NAME` and its genre in `meta`."""
    paths = (DATA / corpus / f"{genre}.yml" for genre in STARTERS[corpus])
    # These files are folded YAML, where the blank line between paragraphs reads as one line break.
    return [graph for path in paths for graph in read_marked(path, line_break="\n\n")]


def marked_graph(text: str, spans: Iterable[tuple[int, int, str]]) -> Graph:
    """Make a text's gold graph, from the start, end and mark (such as `2+1`) of each span."""
    propositions, links = [], []
    for start, end, written in spans:
        if not (mark := _MARK.fullmatch(written)):
            raise GraphError(f"{written!r} is no mark")
        number, sign, target = mark.group("number", "sign", "target")
        label = _TYPES.get(mark["type"], "premise" if sign else "claim")
        turn = _TURN.match(text, text.rfind("\n", 0, start) + 1, start)
        speaker = turn["speaker"] if turn else None
        propositions.append(Proposition(f"p{number}", ((start, end),), label, speaker=speaker))
        if sign:
            links.append(Link(f"r{number}", (f"p{number}",), f"p{target}", _LABELS[sign]))
    return Graph(
        text,
        tuple(propositions),
        tuple(links),
        layers={"propositions": "gold", "types": "gold", "relations": "gold"},
    ).with_claims()


def read_marked(path: Path, line_break: str = "\n") -> Iterator[Graph]:
    """Yield the gold graphs of a YAML file that maps names to marked-up texts."""
    genre = re.sub(r"-\d+$", "", path.stem)
    for name, markup in srsly.yaml_loads(path.read_text(encoding="utf-8")).items():
        try:
            graph = _parse(markup.replace("\n", line_break))
        except GraphError as error:
            remedy = "Correct its markup; docs/reference/labelling.md describes it."
            raise InputError(path, f"in {name!r}, {error}", remedy) from error
        yield replace(graph, id=f"{path.stem}-{name}", meta={"genre": genre})


def _parse(markup: str) -> Graph:
    text, position, spans = "", 0, []
    for span in _SPAN.finditer(markup):
        text += markup[position : span.start()] + span["words"]
        position = span.end()
        spans.append((len(text) - len(span["words"]), len(text), span["mark"]))
    text += markup[position:]
    if stray := re.search(r"[\[\]].{0,20}", text):
        raise GraphError(f"the bracket at {stray[0]!r} belongs to no proposition")
    return marked_graph(text, spans)
