"""The points that a user gives: an outline, a team's own table, or an earlier summary."""

from spacy_argmine.keypoints.codebook._read import Codebook, GivenPoints, read_codebook

__all__: list[str] = []
