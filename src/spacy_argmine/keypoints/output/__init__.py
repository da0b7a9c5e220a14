"""A summary as a tree, a page, a workbook, JSON, or a list of points to edit."""

from spacy_argmine.keypoints.output._files import check_outputs, save
from spacy_argmine.keypoints.output._tree import to_tree

__all__: list[str] = []
