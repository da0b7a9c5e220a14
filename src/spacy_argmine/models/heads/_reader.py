"""How the context models and the pooled one read a document's units."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.heads._features import UNIT_FEATURES, FeatureLayer, Features
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network, pool_words, read_both_ways

_OPENING = 3  # The words of a sentence that say "I think" or "For example".


def check_settings(width: int, input_dropout: float) -> None:
    if width < 2 or not 0 <= input_dropout < 1:
        raise ArgmineError(
            f"width is {width} and input_dropout is {input_dropout}: set width to 2 or more, and "
            "input_dropout from 0 to below 1"
        )


class LoneReader(nn.Module):
    """Gives `width` values for each unit, from its vectors and its features."""

    def __init__(self, n_in: int, width: int, dropout: nn.Dropout, input_dropout: float) -> None:
        super().__init__()
        self.dropout, self.input_dropout, self.n_out = dropout, input_dropout, width
        self.project = nn.Linear(n_in, width)
        self.features = FeatureLayer(UNIT_FEATURES, width, lr_scale=4.0)
        self.norm = nn.LayerNorm(width)

    def forward(self, units: Tensor, features: Features, layout: Layout) -> Tensor:
        if self.training:
            # `functional.dropout` draws its mask more slowly.
            kept = torch.rand_like(units).ge_(self.input_dropout).div_(1 - self.input_dropout)
            units = units * kept
        hidden = functional.gelu(self.project(units)) + self.features(features.of_units())
        return self.dropout(self.norm(hidden))


class Reader(LoneReader):
    """Gives `width` more values for each unit, from its neighbours."""

    def __init__(self, n_in: int, width: int, dropout: nn.Dropout, input_dropout: float) -> None:
        super().__init__(n_in, width, dropout, input_dropout)
        self.n_out += width
        self.ahead = nn.LSTM(width, width // 2, batch_first=True)
        self.back = nn.LSTM(width, width - width // 2, batch_first=True)

    def forward(self, units: Tensor, features: Features, layout: Layout) -> Tensor:
        alone = super().forward(units, features, layout)
        context = read_both_ways(self.ahead, self.back, alone, layout.unit_counts)
        return torch.cat([alone, self.dropout(context)], -1)


class ClaimNetwork(Network):
    """Scores each unit from its mean vector and that of its opening words."""

    def __init__(
        self, reader: type[LoneReader], width: int, input_dropout: float, n_in: int, n_out: int
    ) -> None:
        super().__init__(n_in, n_out)
        self.reader = reader(2 * n_in, width, self.dropout, input_dropout)
        self.output = nn.Linear(self.reader.n_out, n_out)

    def forward(self, tokens: Tensor, layout: Layout) -> Tensor:
        starts, ends = layout.units.T
        ranges = [(starts, ends), (starts, torch.minimum(starts + _OPENING, ends))]
        pooled = self.scale(pool_words(tokens, layout, ranges)).flatten(1)
        return self.output(self.reader(pooled, Features(layout, layout.speakers), layout))
