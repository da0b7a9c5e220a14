"""What is known of units and pairs without reading them: places, distances and speakers.

A quantity is given as the steps that it reaches, so one that training never met counts as the
nearest that it did.
"""

import torch
from torch import Tensor, nn

from spacy_argmine.models.heads._layout import Layout

_LENGTHS = (4, 8, 16, 32, 64)
_UNITS_APART = (1, 2, 3, 4, 5, 6, 8, 10)
_BLOCKS_APART = (1, 2, 3)
_WORDS_APART = (1, 2, 4, 8, 16, 32, 64)

UNIT_FEATURES = 11 + len(_LENGTHS)
PAIR_FEATURES = 2 * len(_UNITS_APART) + 6 * len(_BLOCKS_APART) + len(_WORDS_APART) + 2


class FeatureLayer(nn.Linear):
    """A linear layer that starts at zero, so that a feature which training lacks has no effect."""

    def __init__(self, n_features: int, width: int, lr_scale: float) -> None:
        """`lr_scale` multiplies its learning rate: it has to keep up with thousands of inputs."""
        super().__init__(n_features, width, bias=False)
        nn.init.zeros_(self.weight)
        self.lr_scale = lr_scale

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(self.lr_scale * features)


class Features:
    """The binary features of a batch's units and pairs."""

    def __init__(self, layout: Layout, speakers: Tensor) -> None:
        self._layout, self._speakers = layout, speakers
        self._turns = self._opens(speakers).cumsum(0)

    def of_units(self) -> Tensor:
        layout, (starts, ends) = self._layout, self._layout.units.T
        edges = [self._opens(x) for x in (layout.documents, layout.paragraphs, layout.sentences)]
        turn, spoken = self._opens(self._speakers), self._speakers > 0
        last = layout.paragraphs[edges[0].roll(-1)][edges[0].cumsum(0) - 1]
        flags = [
            *edges,
            *(opens.roll(-1) for opens in edges),
            turn & spoken,
            turn.roll(-1) & spoken,
            layout.paragraphs == 0,
            layout.paragraphs == 1,
            layout.paragraphs == last,
        ]
        return torch.cat([torch.stack(flags, 1), _steps(ends - starts, _LENGTHS)], 1).float()

    def of_pairs(self, i: Tensor, j: Tensor) -> Tensor:
        layout, (starts, ends) = self._layout, self._layout.units.T
        spoken = (self._speakers[i] > 0) & (self._speakers[j] > 0)
        same = self._speakers[i] == self._speakers[j]
        features = [
            _signed_steps(j - i, _UNITS_APART),
            _signed_steps(layout.sentences[j] - layout.sentences[i], _BLOCKS_APART),
            _signed_steps(layout.paragraphs[j] - layout.paragraphs[i], _BLOCKS_APART),
            _signed_steps((self._turns[j] - self._turns[i]) * spoken, _BLOCKS_APART),
            _steps(torch.maximum(starts[j] - ends[i], starts[i] - ends[j]), _WORDS_APART),
            torch.stack([spoken & same, spoken & ~same], 1),
        ]
        return torch.cat(features, 1).float()

    def _opens(self, numbers: Tensor) -> Tensor:
        """Whether each unit is the first of its document, or has a new number."""
        documents = self._layout.documents
        opens = (numbers != numbers.roll(1)) | (documents != documents.roll(1))
        opens[:1] = True
        return opens


def _steps(values: Tensor, steps: tuple[int, ...]) -> Tensor:
    return values[:, None] >= values.new_tensor(steps)


def _signed_steps(values: Tensor, steps: tuple[int, ...]) -> Tensor:
    return torch.cat([_steps(values, steps), _steps(-values, steps)], 1)
