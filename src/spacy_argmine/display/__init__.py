"""Every page, picture, tree and report: of argument maps, and of summaries."""

from spacy_argmine.display._document import addresses
from spacy_argmine.display._drawing import Palette, to_svg
from spacy_argmine.display._page import FORMATS, render, write_html
from spacy_argmine.display._review import review_page, review_row, review_view
from spacy_argmine.display._scene import RANKS, bare_claims
from spacy_argmine.display._tree import to_tree
from spacy_argmine.display.summary import (
    summary_page,
    summary_tree,
    write_summary_report,
    write_summary_workbook,
)

__all__ = ["render", "to_svg", "to_tree", "write_html"]
