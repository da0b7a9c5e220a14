"""The page inside a Jupyter notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from spacy.tokens import Doc, Span

from spacy_argmine._wording import counted
from spacy_argmine.display._page import offline_page
from spacy_argmine.display._tree import to_tree
from spacy_argmine.graph import Graph, get_graph

_Documents = Doc | Graph | Iterable[Doc | Graph]

_TREES_SHOWN = 10


@dataclass(frozen=True, repr=False)
class _Rendering:
    html: str
    trees: str

    def _repr_html_(self) -> str:
        # A frame of its own keeps styles, ids and keys apart from the notebook and other maps.
        return (
            f'<iframe title="Argument map" srcdoc="{escape(self.html)}" '
            'style="width:100%;height:640px;border:1px solid #d8dde5;border-radius:6px"></iframe>'
        )

    def __repr__(self) -> str:
        return self.trees


def render(docs: _Documents, gold: _Documents | None = None) -> _Rendering:
    """Show the argument map in a notebook.

    Args:
        docs: A Doc or a Graph, or several.
        gold: The annotated Doc or Graph of each text, in the same order. It adds a comparison.

    Returns:
        An object that a notebook shows as the map page, and a console as trees.
    """
    graphs = _graphs(docs)
    html = "".join(offline_page(graphs, None if gold is None else _graphs(gold)))
    trees = [to_tree(graph) for graph in graphs[:_TREES_SHOWN]]
    if len(graphs) > _TREES_SHOWN:
        trees.append(f"… and {counted(len(graphs) - _TREES_SHOWN, 'more document')}")
    return _Rendering(html, "\n\n".join(trees) or "No documents.")


def _graphs(docs: _Documents) -> list[Graph]:
    # A string and a Span can be iterated, but the error should name them and not their items.
    items = [docs] if isinstance(docs, Doc | Graph | Span | str) else list(docs)
    graphs = []
    for item in items:
        if not isinstance(item, Doc | Graph):
            raise TypeError(
                f"render takes Docs or Graphs, not a {type(item).__name__}: try render(nlp(text))"
            )
        graphs.append(get_graph(item) if isinstance(item, Doc) else item)
    return graphs
