"""The argument map: as a page, in a notebook, as a picture and as a tree in the terminal."""

from spacy_argmine.display._notebook import render
from spacy_argmine.display._page import write_html
from spacy_argmine.display._svg import to_svg
from spacy_argmine.display._tree import to_tree

__all__ = ["render", "to_svg", "to_tree", "write_html"]
