"""Torch parts that the heads share."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from spacy_argmine.models.heads._layout import Layout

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
        """Measure each input dimension. A few dwarf the rest, which slows a head's learning."""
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
        context = read_both_ways(self.ahead, self.back, alone, layout.unit_counts)
        return torch.cat([alone, self.dropout(context)], -1)


def small_embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


def unit_ranges(layout: Layout) -> list[tuple[Tensor, Tensor]]:
    """Return three ranges of words for each unit: all of it, its first, and those that lead in."""
    starts, ends = layout.units.T
    lead_in = torch.maximum(starts - _LEAD_IN, layout.document_starts)
    return [(starts, ends), (starts, starts + 1), (lead_in, starts + 1)]


def pool_words(tokens: Tensor, layout: Layout, ranges: Iterable[tuple[Tensor, Tensor]]) -> Tensor:
    """Return, for each unit, the mean of each of several ranges of the layout's words."""
    return torch.stack([mean_of(tokens, *bounds, layout.words) for bounds in ranges], 1)


def mean_of(tokens: Tensor, starts: Tensor, ends: Tensor, among: Tensor | None = None) -> Tensor:
    """Return the mean of each range of rows, without a copy. Only the rows `among` count."""
    lengths = ends - starts
    offsets = lengths.cumsum(0) - lengths
    shifts = (starts - offsets).repeat_interleave(lengths)
    rows = torch.arange(len(shifts), device=tokens.device) + shifts
    rows = rows if among is None else among[rows]
    return functional.embedding_bag(rows, tokens, offsets, mode="mean")


def read_both_ways(ahead: nn.LSTM, back: nn.LSTM, rows: Tensor, counts: list[int]) -> Tensor:
    """Run a BiLSTM as two padded passes. Packed sequences are several times slower on a CPU."""
    backwards = _recur(back, rows.flip(0), counts[::-1]).flip(0)
    return torch.cat([_recur(ahead, rows, counts), backwards], -1)


def relation_scores(link: Tensor, labels: Tensor, competition: Tensor, layout: Layout) -> Tensor:
    """Join each pair's log-odds of a link and its labels' log-probabilities, after a 0 for none.

    A link competes with those to its source's other targets, as most have one target or none.
    """
    sources, capped = layout.pairs[:, 0], link.clamp(max=50)
    totals = capped.new_ones(len(layout.units), 1).index_add(0, sources, capped.exp())
    link = link + competition * (capped - totals[sources].log())
    return torch.cat([torch.zeros_like(link), link + labels], -1)


def _recur(lstm: nn.LSTM, rows: Tensor, counts: list[int]) -> Tensor:
    states, _ = lstm(pad_sequence(list(rows.split(counts)), batch_first=True))
    return torch.cat([states[i, :count] for i, count in enumerate(counts)])
