"""How the `.v2` context models read a document's units."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._layout import Layout
from spacy_argmine.models._marks import UNIT_MARKS, MarkLayer, Marks
from spacy_argmine.models._modules import read_both_ways


def check_settings(width: int, input_dropout: float) -> None:
    if width < 2 or not 0 <= input_dropout < 1:
        raise ArgmineError(
            f"width is {width} and input_dropout is {input_dropout}: set width to 2 or more, and "
            "input_dropout from 0 to below 1"
        )


class Reader(nn.Module):
    """Gives `2 * width` values for each unit, from its vectors, its marks and its neighbours."""

    def __init__(self, n_in: int, width: int, dropout: nn.Dropout, input_dropout: float) -> None:
        super().__init__()
        self.dropout, self.input_dropout = dropout, input_dropout
        self.project = nn.Linear(n_in, width)
        self.marks = MarkLayer(UNIT_MARKS, width, pace=4.0)
        self.norm = nn.LayerNorm(width)
        self.ahead = nn.LSTM(width, width // 2, batch_first=True)
        self.back = nn.LSTM(width, width - width // 2, batch_first=True)

    def forward(self, units: Tensor, marks: Marks, layout: Layout) -> Tensor:
        if self.training:
            # `functional.dropout` draws its mask more slowly.
            kept = torch.rand_like(units).ge_(self.input_dropout).div_(1 - self.input_dropout)
            units = units * kept
        alone = functional.gelu(self.project(units)) + self.marks(marks.of_units())
        alone = self.dropout(self.norm(alone))
        context = read_both_ways(self.ahead, self.back, alone, layout.unit_counts)
        return torch.cat([alone, self.dropout(context)], -1)
