"""A summary as a tree, a page, a workbook, JSON, or a list of points to edit."""

from spacy_argmine.keypoints.output._files import check_outputs, save

__all__: list[str] = []
