"""Torch parts that the heads share."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from spacy_argmine.models._layout import Layout

_LEAD_IN = 3  # The tokens before a unit, where "because" sits.


class Network(nn.Module):
    """A head. Subclasses call the one layer that depends on the labels `output`."""

    sizes: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__()
        self.register_buffer("sizes", torch.tensor([n_in, n_out]))
        self.register_buffer("mean", torch.zeros(n_in))
        self.register_buffer("spread", torch.ones(n_in))
        self.dropout = nn.Dropout(0.0)

    def fit_scale(self, sample: Tensor) -> None:
        """A few of a transformer's dimensions dwarf the rest, which slows a head's learning."""
        if len(sample) > 1:
            spread = sample.std(0)
            self.mean, self.spread = sample.mean(0), spread.clamp(min=spread.median() + 1e-6)

    def scale(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean).div_(self.spread)


class UnitReader(nn.Module):
    """Reads the units of each document in order. Gives `2 * width` values for each."""

    def __init__(self, n_in: int, width: int, dropout: nn.Dropout) -> None:
        super().__init__()
        self.project = nn.Linear(n_in, width)
        self.place = small_embedding(16, width)
        self.norm = nn.LayerNorm(width)
        self.ahead = nn.LSTM(width, width // 2, batch_first=True)
        self.back = nn.LSTM(width, width - width // 2, batch_first=True)
        self.dropout = dropout

    def forward(self, units: Tensor, layout: Layout) -> Tensor:
        alone = functional.gelu(self.project(self.dropout(units))) + self.place(layout.places)
        alone = self.dropout(self.norm(alone))
        # Two padded passes, because packed sequences are several times slower on a CPU.
        ahead = _recur(self.ahead, alone, layout.unit_counts)
        back = _recur(self.back, alone.flip(0), layout.unit_counts[::-1]).flip(0)
        return torch.cat([alone, self.dropout(torch.cat([ahead, back], -1))], -1)


def small_embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


def pool_units(tokens: Tensor, layout: Layout) -> Tensor:
    """Three vectors for each unit: its mean, its first token, and the tokens that lead in."""
    starts, ends = layout.units.T
    lead_in = torch.maximum(starts - _LEAD_IN, layout.document_starts)
    views = mean_of(tokens, starts, ends), tokens[starts], mean_of(tokens, lead_in, starts + 1)
    return torch.stack(views, 1)


def mean_of(tokens: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    """The mean of each range of rows, without copying them."""
    lengths = ends - starts
    offsets = lengths.cumsum(0) - lengths
    shifts = (starts - offsets).repeat_interleave(lengths)
    rows = torch.arange(len(shifts), device=tokens.device) + shifts
    return functional.embedding_bag(rows, tokens, offsets, mode="mean")


def _recur(lstm: nn.LSTM, rows: Tensor, counts: list[int]) -> Tensor:
    states, _ = lstm(pad_sequence(list(rows.split(counts)), batch_first=True))
    return torch.cat([states[i, :count] for i, count in enumerate(counts)])
